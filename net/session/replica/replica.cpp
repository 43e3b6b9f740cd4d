#include "net/session/replica/replica.hpp"

namespace cohort::net {

void Replica::take_roster(Roster given) {
    roster = std::move(given);
    turns.begin(*roster);
    for (const RosterSeat& player : roster->players) {
        addresses.add_all(player.seat, player.addresses);
    }
}

void Replica::reincarnate() {
    incarnation = static_cast<Incarnation>(local.entropy.number()) | 1U;
    majority_lost = false;
    turns.lose_seat();
}

std::optional<Ending> Replica::take_dismissal(const Dismissal& dismissal) {
    const KickReason reason = dismissal.reason;
    turns.log({dismissal.turn, state().tick(), {TurnNote::Kind::Kicked, seat, reason}});
    turns.emit(WasKicked{reason, dismissal.void_from, reason == KickReason::Silent});
    if (reason == KickReason::Silent) {
        return std::nullopt;
    }
    return reason == KickReason::Late   ? Ending::KickedLate
           : reason == KickReason::Vote ? Ending::KickedByVote
                                        : Ending::SeatTaken;
}

void Replica::set_majority_lost(bool lost) {
    if (std::exchange(majority_lost, lost) != lost) {
        turns.emit(lost ? Event{MajorityLost{}} : Event{MajorityRegained{}});
    }
}

bool Replica::out_of_patience(Duration waited) const {
    const Duration patience = local.continue_alone_after.value_or(Duration{});
    return patience > Duration{} && waited >= patience;
}

bool Replica::beyond_repair(const Turn& turn) const {
    return turns.seated() && std::ranges::any_of(turn.notes, [&](const TurnNote& note) {
               return note.kind == TurnNote::Kind::BeyondRepair && note.seat == seat;
           });
}

void Replica::describe(Time now, SessionStatus& status) const {
    status.seat = seat;
    status.own_name = target.spectate ? spectator_name(target.name) : "";
    status.dropped = drops;
    turns.describe(status);
    spectators.describe(status);
    stalls.describe(now, status);
}

} // namespace cohort::net
