#pragma once

#include "net/session/address_book.hpp"
#include "net/session/baselines.hpp"
#include "net/session/messages.hpp"
#include "net/session/pace/stall_log.hpp"
#include "net/session/replica/spectator_tracker.hpp"
#include "net/wire/datagram.hpp"
#include "net/wire/non_copyable.hpp"

namespace cohort::net {

/// One process's copy of a match: what it keeps in a mesh and in a star alike, as a member or as a
/// follower, and through every change of role, link and hub.
struct Replica : NonCopyable {
    /// A founder has an empty target.
    Replica(LocalPeer peer, JoinTarget aim) : local{std::move(peer)}, target{std::move(aim)} {}

    LocalPeer local;
    JoinTarget target;
    std::optional<Roster> roster; ///< A joiner has none until it is welcomed.
    Seat seat{};
    Incarnation incarnation = 0;
    bool loaded = false;
    bool majority_lost = false; ///< As the game was last told.
    bool due_now = true;        ///< Something has happened that `update` must see at once.
    TurnDispatcher turns;
    SpectatorTracker spectators{turns};
    Baselines baselines;
    StallLog stalls;
    AddressBook addresses;
    std::deque<Datagram> outgoing;
    DropCounts drops;

    void take_roster(Roster given);
    /// Starts again as a joiner that nobody takes for the process before.
    void reincarnate();
    /// Tells the game of its kick. Nothing if it is to rejoin.
    [[nodiscard]] std::optional<Ending> take_dismissal(const Dismissal& dismissal);
    void set_majority_lost(bool lost);
    void abandon_stall(Time now) { stalls.abandon(now, state().turn()); }

    [[nodiscard]] const SessionState& state() const { return turns.session_state(); }
    [[nodiscard]] Seat seat_of(const PublicKey& key) const {
        return roster ? roster->seat_of(key) : Seat::None;
    }
    /// This identity's, even while it only watches.
    [[nodiscard]] Seat own_seat() const { return seat_of(local.identity.key); }
    /// Whether to continue alone unasked, after so long without a majority.
    [[nodiscard]] bool out_of_patience(Duration waited) const;
    /// Whether `turn` tells this member to leave.
    [[nodiscard]] bool beyond_repair(const Turn& turn) const;
    /// After `status.peers` has been filled.
    void describe(Time now, SessionStatus& status) const;
};

} // namespace cohort::net
