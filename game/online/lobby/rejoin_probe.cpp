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
read_identity_store(const OnlineOptions& online) {
    const IdentityStore identity_store = IdentityStore::claim(online.folder, clues_to(online));
    return {identity_store.identity(), identity_store.former()};
}

} // namespace

RejoinProbe::RejoinProbe(OnlineOptions online)
    : online_{std::move(online)}, running_{online_.jobs->start(*this)} {}

StepResult RejoinProbe::step() {
    if (!endpoint_ && real_time() >= ask_at_) {
        ask_at_ = real_time() + kAskEvery;
        begin_asking();
        found_ = found_ && endpoint_ != nullptr;
    }
    if (endpoint_) {
        serve_socket();
        if (!guest_->outcome()) {
            return StepResult::at(real_time() + kRejoinProbeNap);
        }
        const bool answered = std::holds_alternative<net::MatchInfo>(*guest_->outcome());
        guest_.reset();
        endpoint_.reset();
        found_ = answered;
    }
    return StepResult::at(ask_at_);
}

// The server sees a stranger, so that a game which is coming back meanwhile is not put out.
void RejoinProbe::begin_asking() {
    const auto [identity, former] = read_identity_store(online_);
    endpoint_ = former ? Endpoint::open_for_looking(online_) : nullptr;
    if (!endpoint_) {
        return;
    }
    guest_ = std::make_shared<net::lobby::Guest>(
        real_time(), net::lobby::Self{.identity = identity},
        net::lobby::Search{.former_match = former->match,
                           .former_members = former->members,
                           .give_up_at = real_time() + kAskFor});
    endpoint_->serve(guest_);
    if (former->venue) {
        endpoint_->meet_at(*former->venue);
    }
}

void RejoinProbe::serve_socket() {
    const net::Time now = real_time();
    endpoint_->take_in(now);
    if (const net::server::ServerClient* server = endpoint_->server()) {
        for (const net::server::RoomMember& member : server->members()) {
            guest_->try_member(member.relayed());
        }
    }
    endpoint_->send_out(now);
}

bool RejoinProbe::wait_for_input(net::Duration longest) {
    if (endpoint_) {
        endpoint_->wait(longest);
    }
    return endpoint_ != nullptr;
}

} // namespace cohort::game
