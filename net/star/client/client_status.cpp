#include "net/star/client/client_status.hpp"

#include "net/session/pace/pace_choice.hpp"
#include "net/session/replica/joining.hpp"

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

void ClientStatus::take(Time now, const StatusTable& table) {
    PerSeat<StatusTable::Row> rows;
    for (const StatusTable::Row& row : table.rows) {
        if (row.warned && !rows_[row.seat].warned && client_.loaded) {
            client_.turns.emit(Warned{row.seat});
        }
        rows[row.seat] = row;
    }
    rows_ = rows;
    last_link_ = client_.link->link().stats();
    for (const Seat seat : client_.other_players()) {
        last_known_[seat] = describe_peer(now, seat);
    }
}

Phase ClientStatus::phase() const {
    if (client_.exit) {
        return Phase::Leaving;
    }
    if (client_.player->member()) {
        return client_.turns.seated() ? Phase::Playing : Phase::Loading;
    }
    if (client_.player->running()) {
        return client_.target.spectate ? Phase::Watching : Phase::CatchingUp;
    }
    if (!client_.roster || !client_.link) {
        return Phase::Connecting;
    }
    return client_.player->awaits_world() ? Phase::Downloading : Phase::Loading;
}

/// The way to another player leads through the hub, so it is as long as both links together.
PeerStatus ClientStatus::describe_peer(Time now, Seat seat) const {
    constexpr double kPercent = 100;
    constexpr Duration kTenthOfAMs = 100us;
    const StatusTable::Row& row = rows_[seat];
    const Seat host = client_.host;
    const Route by_the_hub = host == Seat::None ? Route::Relay : Route::Peer;
    if (!client_.link || row.seat != seat) {
        PeerStatus last = last_known_[seat];
        if (last.seat != seat) { // It had gone before we came.
            last.route = by_the_hub;
            last.through = host;
        }
        last.seat = seat;
        last.joining = false;
        last.silent_for = seat == host ? client_.election.silence(now) : last.silent_for;
        return last;
    }
    const LinkStats own = client_.link->link().stats();
    PeerStatus status{.seat = seat,
                      .joining = row.joining,
                      .loaded = row.loaded,
                      .route = by_the_hub,
                      .through = host,
                      .address = client_.finder.location().address,
                      .link = {.rtt = own.rtt + kTenthOfAMs * row.rtt_tenths_ms,
                               .jitter = own.jitter + kTenthOfAMs * row.jitter_tenths_ms,
                               .loss_out = row.loss_percent / kPercent,
                               .loss_in = row.loss_percent / kPercent},
                      .loss = row.loss_percent / kPercent,
                      .silent_for = 100ms * row.silent_tenths_s,
                      .slow_computer = row.slow,
                      .lateness = row.lateness_percent / kPercent,
                      .warned = row.warned,
                      .voters = row.voters};
    if (const auto* member = client_.own_hub ? client_.own_hub->state().member_at(seat) : nullptr) {
        describe_link(now, member->link, member->address, status);
    } else if (seat == host) {
        describe_link(now, client_.link->link(), client_.link->address(), status);
    } else if (client_.seat == host && host != Seat::None) {
        status.route = last_known_[seat].route;
        status.through = Seat::None;
    }
    return status;
}

SessionStatus ClientStatus::describe(Time now, bool ended) const {
    SessionStatus status{.phase = ended ? Phase::Ended : phase()};
    for (const Seat seat : client_.other_players()) {
        status.peers.push_back(describe_peer(now, seat));
    }
    client_.describe(now, status);
    status.star = StarStatus{.hub = client_.host,
                             .address = client_.finder.location().address,
                             .link = client_.link ? client_.link->link().stats() : last_link_,
                             .copies = client_.link ? client_.link->copies() : 1,
                             .silent_for = client_.election.silence(now),
                             .hub_late = hub_late_};
    client_.player->describe(now, status);

    status.warned = rows_[client_.seat].warned;
    status.votes_needed = votes_needed(status.members);
    const bool unseated = client_.player->member() && !client_.turns.seated();
    status.join_progress = unseated ? 0 : join_progress(status, client_.player->turns_held());
    if (client_.majority_lost) {
        status.without_majority_for = client_.election.silence(now);
    }
    if (status.waiting && status.waiting->cause == StallCause::Link) {
        status.waiting->kick_in = client_.election.takeover_in(now, status.members);
        // A hub that has just taken over waits for the members to come.
        if (client_.hosting() && !(status.members - client_.own_hub->heard()).empty()) {
            status.waiting->awaited = status.members - client_.own_hub->heard();
        }
    }
    if (client_.own_hub) {
        const DropCounts& drops = client_.own_hub->state().drops;
        status.dropped.malformed += drops.malformed;
        status.dropped.replayed += drops.replayed;
        status.dropped.unauthenticated += drops.unauthenticated;
    }
    return status;
}

} // namespace cohort::net::star
