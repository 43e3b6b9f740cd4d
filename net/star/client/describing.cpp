// A client's numbers for the overlay and the report.

#include "net/session/join_progress.hpp"
#include "net/session/pace/pace_choice.hpp"
#include "net/star/client/client.hpp"

namespace cohort::net::star {
namespace {

void describe_link(Time now, const Link& link, const Address& address, PeerStatus& status) {
    status.route = address.is_relayed() ? Route::Relay : Route::Direct;
    status.through = Seat::None;
    status.address = address;
    status.link = link.stats();
    status.loss = std::max(status.link.loss_in, status.link.loss_out);
    status.copies = copies_for(status.link.loss_out);
    status.silent_for = now - link.last_acked();
}

} // namespace

Phase Client::phase() const {
    if (farewell_) {
        return ended_ ? Phase::Ended : Phase::Leaving;
    }
    if (player_->member()) {
        return keep_.turns.seated() ? Phase::Playing : Phase::Loading;
    }
    if (player_->running()) {
        return target_.spectate ? Phase::Watching : Phase::CatchingUp;
    }
    if (!keep_.roster || !hub_link_) {
        return Phase::Connecting;
    }
    return asked_for_world_ ? Phase::Downloading : Phase::Loading;
}

/// The way to another player leads through the hub, so it is as long as both links together.
PeerStatus Client::describe(Time now, Seat seat) const {
    constexpr double kPercent = 100;
    constexpr Duration kTenthOfAMs = std::chrono::microseconds{100};
    const StatusTable::Row& line = table_[seat];
    const Route by_the_hub = host_ == Seat::None ? Route::Relay : Route::Peer;
    if (!hub_link_ || line.seat != seat) {
        PeerStatus last = last_known_[seat];
        if (last.seat != seat) { // It had gone before we came.
            last.route = by_the_hub;
            last.through = host_;
        }
        last.seat = seat;
        last.joining = false;
        last.silent_for = seat == host_ ? hub_election_.silence(now) : last.silent_for;
        return last;
    }
    const LinkStats own = hub_link_->link().stats();
    PeerStatus status{.seat = seat,
                      .joining = line.joining,
                      .loaded = line.loaded,
                      .route = by_the_hub,
                      .through = host_,
                      .address = hub_finder_.location().address,
                      .link = {.rtt = own.rtt + kTenthOfAMs * line.rtt_tenths_ms,
                               .jitter = own.jitter + kTenthOfAMs * line.jitter_tenths_ms,
                               .loss_out = line.loss_percent / kPercent,
                               .loss_in = line.loss_percent / kPercent},
                      .loss = line.loss_percent / kPercent,
                      .silent_for = std::chrono::milliseconds{100} * line.silent_tenths_s,
                      .slow_computer = line.slow,
                      .lateness = line.lateness_percent / kPercent,
                      .warned = line.warned,
                      .voters = line.voters};
    if (const ClientLink* client = hub_ ? hub_->client_link_at(seat) : nullptr) {
        describe_link(now, client->link, client->address, status);
    } else if (seat == host_) {
        describe_link(now, hub_link_->link(), hub_link_->address(), status);
    } else if (keep_.seat == host_ && host_ != Seat::None) {
        status.route = last_known_[seat].route;
        status.through = Seat::None;
    }
    return status;
}

SessionStatus Client::status(Time now) const {
    SessionStatus status{.phase = phase(), .seat = keep_.seat};
    for (const Seat seat : other_players()) {
        status.peers.push_back(describe(now, seat));
    }
    keep_.turns.describe(status);
    spectator_tracker_.describe(status);
    status.own_name = target_.spectate ? spectator_name(target_.name) : "";
    keep_.stalls.describe(now, status);
    status.star = StarStatus{.hub = host_,
                             .address = hub_finder_.location().address,
                             .link = hub_link_ ? hub_link_->link().stats() : last_link_,
                             .copies = hub_link_ ? hub_link_->copies() : 1,
                             .silent_for = hub_election_.silence(now)};
    player_->describe(now, status);

    status.warned = table_[keep_.seat].warned;
    status.votes_needed = status.members.size() / 2 + 1;
    status.join_progress = player_->member() && !keep_.turns.seated()
                               ? 0
                               : join_progress(status, player_->turns_held());
    if (majority_lost_) {
        status.without_majority_for = hub_election_.silence(now);
    }
    if (status.waiting && status.waiting->cause == StallCause::Link) {
        status.waiting->kick_in = hub_election_.takeover_in(now, keep_.seat, status.members);
        // A hub that has just taken over waits for the members to come.
        if (const SeatSet absent = hosting() ? status.members - hub_->in_contact() : SeatSet{};
            !absent.empty()) {
            status.waiting->awaited = absent;
        }
    }
    status.dropped = drops_;
    if (hub_) {
        status.dropped.malformed += hub_->drops().malformed;
        status.dropped.replayed += hub_->drops().replayed;
        status.dropped.unauthenticated += hub_->drops().unauthenticated;
    }
    return status;
}

} // namespace cohort::net::star
