#pragma once

#include "net/mesh/membership/membership.hpp"

namespace cohort::net {

/// A change of members that this peer would like to see.
struct Motion {
    SeatSet lost;
    PerSeat<KickReason> reasons;
    SeatSet outsiders;
    SeatSet voters; ///< More than half of these must accept.
    std::optional<Admission> admission;
    TurnNumber headroom = 0;
};

/// One Paxos round for each change of members, as both acceptor and coordinator. It keeps no time
/// and resends nothing: its messages go on reliable channels, and the caller opens a new epoch when
/// one has taken too long.
class Paxos {
public:
    using Message = std::variant<Prepare, Promise, Propose, Accept>;
    struct Letter {
        Seat to{};
        Message message;
    };

    Paxos(Seat self, const Membership& membership, Flaw flaw);

    void open(const Motion& motion, TurnNumber next_turn);
    void receive(Seat from, const Message& message, TurnNumber next_turn);
    void receive(Seat from, const Goodbye& goodbye);
    /// Call when the membership has applied a decision.
    void begin_era();

    [[nodiscard]] std::optional<Letter> poll_letter();
    /// What our own epoch has decided, for the caller to apply.
    [[nodiscard]] std::optional<Decision> poll_decision() { return std::exchange(decided_, {}); }

    /// Whose bundles we may not take until there is a decision.
    [[nodiscard]] SeatSet frozen() const { return frozen_; }
    /// The first turn that we may not run until there is one.
    [[nodiscard]] TurnNumber fence() const { return fence_; }
    [[nodiscard]] const Pledge& pledge() const { return pledge_; }
    [[nodiscard]] bool unfinished() const { return pledge_.promised.number > 0; }
    [[nodiscard]] SeatSet leavers() const;
    /// The motion of our epoch, while that is the highest we know.
    [[nodiscard]] const Motion* motion() const { return round_ ? &round_->motion : nullptr; }

private:
    struct Round {
        Epoch epoch;
        Motion motion;
        SeatSet unanswered;
        std::vector<Promise> promises;
        std::optional<Decision> proposal;
        SeatSet accepted;
    };

    void take(Seat from, const Prepare& prepare, TurnNumber next_turn);
    void take(Seat from, const Promise& promise, TurnNumber next_turn);
    void take(Seat from, const Propose& propose, TurnNumber next_turn);
    void take(Seat from, const Accept& accept, TurnNumber next_turn);
    [[nodiscard]] bool admit_epoch(Seat from, Era era, Epoch epoch);
    void notice(Epoch epoch);
    [[nodiscard]] Decision choose(TurnNumber next_turn) const;
    [[nodiscard]] BundleTail longest_tail(Seat seat) const;
    void send_to_survivors(const Message& message);

    Seat self_;
    const Membership& membership_;
    Flaw flaw_;
    Pledge pledge_;
    Epoch highest_seen_;
    SeatSet frozen_;
    TurnNumber fence_ = kNoTurn;
    PerSeat<std::optional<Pledge>> goodbyes_;
    std::optional<Round> round_;
    std::optional<Decision> decided_;
    std::deque<Letter> letters_;
};

} // namespace cohort::net
