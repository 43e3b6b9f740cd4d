#pragma once

#include "net/mesh/membership/decision.hpp"

#include <deque>

namespace cohort::net {

inline constexpr TurnNumber kNoTurn = std::numeric_limits<TurnNumber>::max();

/// One process's time in one seat, and its bundles.
struct MemberLog {
    Seat seat{};
    Incarnation incarnation = 0;
    TurnNumber first = 0;
    TurnNumber end = kNoTurn; ///< The first turn without it, once that is decided.
    TurnNumber needs_from = 0;
    /// The earliest `end` of those that went with it. What it ran from here on never counted.
    TurnNumber void_from = 0;
    KickReason reason{};
    MatchId split_into = 0;
    TurnNumber base = 0; ///< The turn of `bundles.front()`.
    TurnNumber held = 0; ///< The first turn whose bundle we lack.
    std::deque<std::optional<Bytes>> bundles;

    [[nodiscard]] const Bytes& bundle(TurnNumber turn) const { return *bundles[turn - base]; }
    void store(TurnNumber turn, ByteView bundle);
    /// The unbroken run that we hold, from `from` or as near as we have.
    [[nodiscard]] BundleTail tail(TurnNumber from) const;
    [[nodiscard]] Dismissal dismissal() const { return {reason, end, void_from, split_into != 0}; }

    /// Leaves out the bundles.
    void fields(auto& wire) {
        wire(SomeSeat{seat}, fixed(incarnation), first, end, needs_from, void_from,
             at_most(reason, KickReason::Vote), split_into);
    }
};

/// What a snapshot source hands a newly admitted member.
struct Handover {
    Decided admitted_by;
    MatchId match = 0;
    std::vector<MemberLog> logs;
    std::vector<BundleTail> tails; ///< One for each log.

    void fields(auto& wire) {
        constexpr std::size_t kMostLogs = 256;
        wire(admitted_by, fixed(match), at_most(logs, kMostLogs), at_most(tails, kMostLogs));
        wire.require(tails.size() == logs.size());
    }
};

/// Who is a member from which turn to which, as decided so far, and what each has sent.
class Membership {
public:
    explicit Membership(const Roster& roster);
    /// For a joiner whose next turn is `next_turn`.
    Membership(Handover handover, TurnNumber next_turn);

    [[nodiscard]] Term term() const { return term_; }
    [[nodiscard]] MatchId match() const { return match_; }
    /// As decided. The turn stream may not have reached the latest change yet.
    [[nodiscard]] SeatSet members() const { return members_; }
    [[nodiscard]] const MemberLog& log(Seat member) const { return logs_[current_[member]]; }
    [[nodiscard]] MemberLog& log(Seat member) { return logs_[current_[member]]; }
    [[nodiscard]] bool is_member(Seat seat, Incarnation incarnation) const {
        return members_.contains(seat) && log(seat).incarnation == incarnation;
    }
    /// Nothing unless that process was a member and has gone.
    [[nodiscard]] const MemberLog* ended(Seat seat, Incarnation incarnation) const;
    /// The turn after the last log of a seat that has no member.
    [[nodiscard]] TurnNumber vacant_from(Seat seat) const;
    /// Survivors all take part in a decision, so none of them lacks more than this one.
    [[nodiscard]] const std::optional<Decided>& latest() const { return latest_; }

    void apply(const Decision& decision, TurnNumber next_turn);
    [[nodiscard]] Handover hand_over(TurnNumber next_turn) const;

    [[nodiscard]] SeatSet expected(TurnNumber turn) const;
    [[nodiscard]] SeatSet missing(TurnNumber turn) const;
    /// A departed member's bundles are incomplete here, and nobody will send them.
    [[nodiscard]] bool stranded() const;
    /// The record of a turn that nothing is missing from. Forgets what is too old to be asked for.
    [[nodiscard]] TurnRecord take_record(TurnNumber turn);
    /// The earliest turn that any member may still have to run.
    [[nodiscard]] TurnNumber earliest_needed(TurnNumber next_turn) const;

private:
    void index();

    Term term_ = 0;
    MatchId match_ = 0;
    std::vector<MemberLog> logs_; ///< In the order in which they began.
    SeatSet members_;
    PerSeat<std::size_t> current_;
    std::optional<Decided> latest_;
};

} // namespace cohort::net
