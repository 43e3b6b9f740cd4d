#include "game/online/lookout.hpp"

#include "game/online/station.hpp"
#include "game/support/real_time.hpp"
#include "net/lobby/guest.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

constexpr net::Duration kAskFor = 2s;
constexpr net::Duration kAskEvery = 4s;
constexpr net::Duration kLookoutNap = 20ms;

/// The passport is put back at once, for others to claim.
std::pair<net::Identity, std::optional<FormerMatch>> glance_at_passport(const Visitor& visitor) {
    const Passport passport = Passport::claim(visitor.folder, clues_to(visitor));
    return {passport.identity(), passport.former()};
}

// The server sees a stranger, so that a game which is coming back meanwhile is not put out.
bool former_match_answers(const Visitor& visitor, const std::stop_token& stop) {
    const auto [identity, former] = glance_at_passport(visitor);
    const auto station = former ? Station::open_for_looking(visitor) : nullptr;
    if (!station) {
        return false;
    }
    const auto scout = std::make_shared<net::lobby::Guest>(
        real_time(), net::lobby::Self{.identity = identity},
        net::lobby::Search{.former_match = former->match,
                           .former_members = former->members,
                           .give_up_at = real_time() + kAskFor});
    station->serve(scout);
    if (former->venue) {
        station->meet_at(*former->venue);
    }
    while (!scout->outcome() && !stop.stop_requested()) {
        const net::Time now = real_time();
        station->take_in(now);
        if (const net::server::Client* server = station->server()) {
            for (const net::server::Member& member : server->members()) {
                scout->try_member(member.relayed());
            }
        }
        station->send_out(now);
        station->await_datagram(kLookoutNap);
    }
    return scout->outcome() && std::holds_alternative<net::MatchInfo>(*scout->outcome());
}

} // namespace

Lookout::Lookout(const Visitor& visitor)
    : thread_{[this, visitor](const std::stop_token& stop) {
          for (net::Time next = real_time(); !stop.stop_requested();) {
              if (real_time() >= next) {
                  next = real_time() + kAskEvery;
                  found_ = former_match_answers(visitor, stop);
              }
              std::this_thread::sleep_for(kLookoutNap);
          }
      }} {}

} // namespace cohort::game
