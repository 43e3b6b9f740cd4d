#pragma once

#include "net/mesh/membership/membership.hpp"

namespace cohort::net {

/// A change of members that this peer would like to see.
struct WantedChange {
    SeatSet lost;
    PerSeat<KickReason> reasons;
    SeatSet outsiders;
    SeatSet voters; ///< More than half of these must accept.
    std::optional<Admission> admission;
    TurnNumber headroom = 0;
};

using PaxosMessage = std::variant<Prepare, Promise, Propose, Accept>;

/// One instance of Paxos for each term, as both acceptor and coordinator. It keeps no time
/// and resends nothing: its messages go on reliable channels, and the caller opens a new ballot
/// when one has taken too long.
class Paxos {
public:
    struct Addressed {
        Seat to{};
        PaxosMessage message;
    };

    Paxos(Seat self, const Membership& membership, Flaw flaw)
        : self_{self}, membership_{membership}, flaw_{flaw}, acceptor_{.term = membership.term()} {}

    void open(const WantedChange& wanted, TurnNumber next_turn);
    void receive(Seat from, const PaxosMessage& message, TurnNumber next_turn);
    void receive(Seat from, const Goodbye& goodbye);
    /// Call when the membership has applied a decision.
    void begin_term();

    [[nodiscard]] std::optional<Addressed> poll_envelope() { return take_first(envelopes_); }
    /// What our own ballot has decided, for the caller to apply.
    [[nodiscard]] std::optional<Decision> poll_decision() { return std::exchange(decided_, {}); }

    /// Whose bundles we may not take until there is a decision.
    [[nodiscard]] SeatSet frozen() const { return frozen_; }
    /// The first turn that we may not run until there is one.
    [[nodiscard]] TurnNumber fence() const { return fence_; }
    [[nodiscard]] const AcceptorState& acceptor() const { return acceptor_; }
    [[nodiscard]] bool unfinished() const { return acceptor_.promised.number > 0; }
    [[nodiscard]] SeatSet leavers() const;
    /// What our ballot wants, while that is the highest we know.
    [[nodiscard]] const WantedChange* wanted() const { return open_ ? &open_->wanted : nullptr; }

private:
    struct OpenBallot {
        Ballot ballot;
        WantedChange wanted;
        SeatSet unanswered;
        std::vector<Promise> promises;
        std::optional<Decision> proposal;
        SeatSet accepted;
    };

    void take(Seat from, const Prepare& prepare, TurnNumber next_turn);
    void take(Seat from, const Promise& promise, TurnNumber next_turn);
    void take(Seat from, const Propose& propose, TurnNumber next_turn);
    void take(Seat from, const Accept& accept, TurnNumber next_turn);
    [[nodiscard]] bool admit_ballot(Seat from, Term term, Ballot ballot);
    void notice(Ballot ballot);
    [[nodiscard]] Decision choose(TurnNumber next_turn) const;
    [[nodiscard]] BundleTail longest_tail(Seat seat) const;
    void send_to_survivors(const PaxosMessage& message);

    Seat self_;
    const Membership& membership_;
    Flaw flaw_;
    AcceptorState acceptor_;
    Ballot highest_seen_;
    SeatSet frozen_;
    TurnNumber fence_ = kNoTurn;
    PerSeat<std::optional<AcceptorState>> goodbyes_;
    std::optional<OpenBallot> open_;
    std::optional<Decision> decided_;
    std::deque<Addressed> envelopes_;
};

} // namespace cohort::net
