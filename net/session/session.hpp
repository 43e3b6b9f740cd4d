#pragma once

#include "net/session/status.hpp"
#include "net/wire/datagram.hpp"
#include "net/wire/non_copyable.hpp"

#include <memory>

namespace cohort::net {

/// One peer's part in a match. It does no I/O, reads no clock and is not thread-safe. Its loop:
///
///     for each arrived datagram: session.receive(now, datagram);
///     session.update(now);
///     while (auto event = session.poll_event()) ...;
///     while (auto datagram = session.poll_datagram()) ...;
///     sleep until session.next_deadline(), a datagram, or something to tell the session;
///
/// On a virtual clock, set `now` to the deadline instead of sleeping. Times must never go back.
class Session : NonCopyable {
public:
    virtual ~Session() = default;

    virtual void receive(Time now, const Datagram& datagram) = 0;
    virtual void update(Time now) = 0;
    [[nodiscard]] virtual std::optional<Event> poll_event() = 0;
    [[nodiscard]] virtual std::optional<Datagram> poll_datagram() = 0;
    /// When `update` is next due. After any other call it may be at once.
    [[nodiscard]] virtual Time next_deadline() const = 0;

    /// The starting world is built; no turn runs until it is on every peer. Its saved form is the
    /// baseline that a newcomer's snapshot is a delta against, and may be empty in solo play.
    virtual void start(Bytes starting_world) = 0;

    /// Queues a command for a seat in the latest `Turn::mine` (before the first, one's own).
    /// Nothing if the seat is not ours to drive, the command is too long or the queue is full.
    virtual std::optional<CommandNumber> give(Time now, Seat seat, Bytes command) = 0;

    /// The simulation has begun this turn. Call it for every turn: latency is measured to here,
    /// and a simulation that falls a second behind holds the match up, as a slow computer.
    virtual void applied(Time now, TurnTicket ticket) = 0;
    /// The world's hash after the last tick of a turn with `hash_wanted`.
    virtual void report_hash(TurnTicket ticket, std::uint64_t hash) = 0;
    /// The answer to `SnapshotWanted`.
    virtual void provide_snapshot(TurnTicket ticket, Bytes world) = 0;
    /// Optional: a saved world that the other peers save too, at the same tick. The last few serve
    /// as newer baselines, which makes repairs and rejoins smaller.
    virtual void keep_baseline(Bytes world) = 0;

    /// These two travel in the turn stream, and come back as a `TurnNote`.
    virtual void set_paused(bool paused) = 0;
    virtual void set_speed(std::uint16_t percent) = 0;
    /// Casts or withdraws a vote. More than half of the members must agree.
    virtual void vote_kick(Seat seat, bool kick) = 0;
    /// Without a majority: go on with those who still answer, as a split match.
    virtual void continue_alone() = 0;
    /// Sends at once, in a stall too, and is not echoed. Spectators hear what goes to all seats.
    virtual void chat(SeatSet to, std::string text) = 0;
    /// Where the holder of `key` may be reached, as a server has said. With our own key: where we
    /// now are, which a mesh then tells the others.
    virtual void introduce(const PublicKey& /*key*/, std::span<const Address> /*addresses*/) {}
    /// Delivers the last bundles and says goodbye. Keep the loop going until `Ended`: 2 s at most.
    virtual void leave() = 0;

    /// Oldest first. Prediction replays these.
    [[nodiscard]] virtual std::vector<PendingCommand> pending_commands() const = 0;
    /// Built on each call, in some microseconds.
    [[nodiscard]] virtual SessionStatus status(Time now) const = 0;
};

} // namespace cohort::net
