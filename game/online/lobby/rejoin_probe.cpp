#include "game/online/lobby/rejoin_probe.hpp"

#include "game/base/system/real_time.hpp"
#include "game/online/lobby/endpoint.hpp"
#include "net/lobby/guest.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

constexpr net::Duration kAskFor = 2s;
constexpr net::Duration kAskEvery = 4s;
constexpr net::Duration kRejoinProbeNap = 20ms;

/// The identity store is put back at once, for others to claim.
std::pair<net::Identity, std::optional<FormerMatch>>
glance_at_identity_store(const OnlineOptions& online) {
    const IdentityStore identity_store = IdentityStore::claim(online.folder, clues_to(online));
    return {identity_store.identity(), identity_store.former()};
}

// The server sees a stranger, so that a game which is coming back meanwhile is not put out.
bool former_match_answers(const OnlineOptions& online, const std::stop_token& stop) {
    const auto [identity, former] = glance_at_identity_store(online);
    const auto endpoint = former ? Endpoint::open_for_looking(online) : nullptr;
    if (!endpoint) {
        return false;
    }
    const auto scout = std::make_shared<net::lobby::Guest>(
        real_time(), net::lobby::Self{.identity = identity},
        net::lobby::Search{.former_match = former->match,
                           .former_members = former->members,
                           .give_up_at = real_time() + kAskFor});
    endpoint->serve(scout);
    if (former->venue) {
        endpoint->meet_at(*former->venue);
    }
    while (!scout->outcome() && !stop.stop_requested()) {
        const net::Time now = real_time();
        endpoint->take_in(now);
        if (const net::server::ServerClient* server = endpoint->server()) {
            for (const net::server::RoomMember& member : server->members()) {
                scout->try_member(member.relayed());
            }
        }
        endpoint->send_out(now);
        endpoint->await_datagram(kRejoinProbeNap);
    }
    return scout->outcome() && std::holds_alternative<net::MatchInfo>(*scout->outcome());
}

} // namespace

RejoinProbe::RejoinProbe(const OnlineOptions& online)
    : thread_{[this, online](const std::stop_token& stop) {
          for (net::Time next = real_time(); !stop.stop_requested();) {
              if (real_time() >= next) {
                  next = real_time() + kAskEvery;
                  found_ = former_match_answers(online, stop);
              }
              std::this_thread::sleep_for(kRejoinProbeNap);
          }
      }} {}

} // namespace cohort::game
