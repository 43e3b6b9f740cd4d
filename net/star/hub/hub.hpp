#pragma once

#include "net/star/hub/hub_kick_policy.hpp"
#include "net/star/hub/snapshot_relay.hpp"
#include "net/star/hub_redirect.hpp"

namespace cohort::net::star {

/// What a hub needs of a roster: no rules and no addresses.
[[nodiscard]] Roster charter_of(const Roster& roster);

struct HubSummary {
    SeatSet members;
    int spectators = 0;
    std::uint32_t turn = 0; ///< The next to close.
};

/// What a player's game opens a hub with.
struct HubSetup {
    Seat host{}; ///< The hub closes when this seat's player goes.
    TermHistory history;
    SessionState session_state;        ///< As the hub before left it.
    std::vector<MemberChange> changes; ///< Who is left behind.
    SeatSet electors; ///< The members who could have opened another hub in its place.
    int quorum = 0;   ///< Once so many of them have come, the rest are too few for that.
    std::vector<std::string> past_spectators;
};

/// The middle of a star. It queues each member's commands until their turn, closes turns on its own
/// clock, and sends them to everyone. It holds no world and no rules: a joiner gets both from a
/// member, a few pieces at a time. Like a `Session` it does no I/O and reads no clock:
///
///     for each arrived datagram: hub.receive(now, datagram);
///     if (now >= hub.next_deadline()) hub.update(now);
///     while (auto datagram = hub.poll_datagram()) ...;
class Hub {
public:
    /// The charter may be hostile.
    Hub(Time now, const Identity& identity, Entropy entropy, const Roster& charter);
    Hub(Time now, const Identity& identity, Entropy entropy, Roster charter, HubSetup setup);
    Hub(const Hub&) = delete;
    Hub& operator=(const Hub&) = delete;
    ~Hub() = default;

    void receive(Time now, const Datagram& datagram);
    void update(Time now);
    [[nodiscard]] std::optional<Datagram> poll_datagram();
    /// Costs nothing. `receive` and `close` may bring it forward.
    [[nodiscard]] Time next_deadline() const { return deadline_; }

    /// Hands the match to one of its players' games. `finished` follows within two seconds.
    void close(Time now);
    /// Everyone has left, or nobody has been heard for minutes, or it has closed. Drop it.
    [[nodiscard]] bool finished() const { return finished_; }
    [[nodiscard]] HubSummary summary() const;
    /// Roughly its memory: some 50 kB as a rule, and a few MiB at the very most.
    [[nodiscard]] std::size_t held_bytes() const;

    [[nodiscard]] bool closed() const { return closed_at_.has_value(); }
    [[nodiscard]] SeatSet in_contact() const { return kick_policy_.in_contact(); }
    /// The link to a member, if it has one.
    [[nodiscard]] const ClientLink* client_link_at(Seat seat) const {
        return member_at(clients_, seat);
    }
    [[nodiscard]] const DropCounts& drops() const { return drops_; }

private:
    // What comes in: hub/intake.cpp.
    void take_hello(Time now, const Datagram& datagram);
    [[nodiscard]] ClientLink* accept(Time now, const Datagram& datagram);
    [[nodiscard]] bool make_room(Seat seat);
    void greet_member(Time now, ClientLink& client, const StarHello& call);
    void take_payload(Time now, ClientLink& client, const ClientPayload& payload, bool newest);
    void take_message(Time now, ClientLink& client, StarMessage& message);
    void take_knock(Time now, ClientLink& client, const StarJoin& knock);
    void spread(Time now, ClientLink& speaker, ChatLine line);

    // What its clock does: hub/hub.cpp.
    [[nodiscard]] bool may_close_turn(Time now) const;
    void close_turn(Time now);
    void review(Time now);
    void trim_stream(Time now);
    void flush(Time now);

    // Who comes, goes and moves: hub/members.cpp.
    [[nodiscard]] bool has_quorum() const { return (came_ & electors_).size() >= quorum_; }
    [[nodiscard]] bool has_majority(Time now, const ClientLink* silent) const;
    [[nodiscard]] TurnNumber first_unsettled() const;
    void change_members(Time now);
    void seat_member(ClientLink& client);
    void announce_whereabouts(ClientLink& client);
    void announce_move(Time now, ClientLink& client);
    void announce_spectators(Time now);
    void remove_member(Time now, Seat seat, KickReason reason);
    void replace_old_processes(Time now);
    void drop_client_links(Time now);

    Entropy entropy_;
    Roster charter_;
    Seat host_;
    TermHistory history_;
    SessionState session_state_;
    SeatSet members_;                   ///< The session state's, after `changes_`.
    std::vector<MemberChange> changes_; ///< For the next turn.
    bool split_ = false;
    SeatSet electors_;
    int quorum_;
    SeatSet came_; ///< Whoever has ever answered on a link to this hub.
    std::vector<std::string> past_spectators_;
    std::vector<Spectator> spectators_; ///< As the stream last listed them.
    Time spectators_listed_at_ = kLongAgo;

    Listener listener_;
    HubRedirect hub_redirect_;
    ClientLinks clients_;
    RedundantStream stream_;
    Offset announced_ = 0; ///< The client links have been woken for the stream up to here.
    SnapshotRelay relay_{clients_, stream_};
    HubKickPolicy kick_policy_;
    StatusTable table_;

    Time turn_due_ = kNever; ///< Never while the hub holds its clock.
    Time reviewed_ = kLongAgo;
    Time table_at_ = kLongAgo;
    Time heard_at_;
    Time deadline_;
    std::optional<Time> closed_at_;
    bool finished_ = false;
    std::deque<Datagram> outgoing_;
    DropCounts drops_;
    Bytes opened_;
};

} // namespace cohort::net::star
