#pragma once

#include "net/star/hub/client_acceptor.hpp"
#include "net/star/hub/turn_closer.hpp"
#include "net/wire/non_copyable.hpp"

namespace cohort::net::star {

/// What a hub needs of a roster: no rules and no addresses.
[[nodiscard]] Roster charter_of(const Roster& roster);

/// The middle of a star. It queues each member's commands until their turn, closes turns on its own
/// clock, and sends them to everyone. It holds no world and no rules: a joiner gets both from a
/// member, a few pieces at a time. Like a `Session` it does no I/O and reads no clock:
///
///     for each arrived datagram: hub.receive(now, datagram);
///     if (now >= hub.next_deadline()) hub.update(now);
///     while (auto datagram = hub.poll_datagram()) ...;
class Hub : NonCopyable {
public:
    /// The charter may be hostile.
    Hub(Time now, const Identity& identity, Entropy entropy, const Roster& charter)
        : Hub{now, identity, entropy, charter, {.session_state = SessionState{charter}}} {}
    Hub(Time now, const Identity& identity, Entropy entropy, Roster charter, HubSetup setup);

    void receive(Time now, const Datagram& datagram);
    void update(Time now);
    [[nodiscard]] std::optional<Datagram> poll_datagram() { return take_first(state_.outgoing); }
    /// Costs nothing. `receive` and `close` may bring it forward.
    [[nodiscard]] Time next_deadline() const { return state_.deadline; }

    /// Hands the match to one of its players' games. `finished` follows within two seconds.
    void close(Time now) { closer_.close_hub(now); }
    /// Everyone has left, or nobody has been heard for minutes, or it has closed. Drop it.
    [[nodiscard]] bool finished() const { return finished_; }
    [[nodiscard]] SeatSet members() const { return membership_.members(); }
    /// Roughly its memory: some 50 kB as a rule, and a few MiB at the very most.
    [[nodiscard]] std::size_t held_bytes() const;

    [[nodiscard]] SeatSet heard() const { return membership_.kick_policy().heard(); }
    [[nodiscard]] const HubState& state() const { return state_; }

private:
    void take_payload(Time now, ClientLink& client, const ClientPayload& payload, bool newest);
    void take_message(Time now, ClientLink& client, StarMessage& message);
    void take_join(Time now, ClientLink& client, const JoinRequest& request);
    void spread(Time now, ClientLink& speaker, ChatLine line);
    void review(Time now);
    void flush(Time now);

    HubState state_;
    Announcer announcer_;
    HubMembership membership_;
    SnapshotRelay relay_{state_};
    TurnCloser closer_{state_, membership_};
    ClientAcceptor acceptor_;
    StatusTable table_;
    Time table_at_ = kLongAgo;
    Time reviewed_ = kLongAgo;
    Offset woken_for_ = 0; ///< The clients have been woken for the stream up to here.
    bool finished_ = false;
    Bytes opened_;
};

} // namespace cohort::net::star
