#pragma once

#include "net/session/status.hpp"

#include <deque>

namespace cohort::net {

/// The record of who kept each turn waiting, for the overlay and the report.
class StallLog {
public:
    /// The due turn cannot run. `missing` lacks bundles; `culprits` are those really to blame.
    void wait(Time now, SeatSet missing, SeatSet culprits, StallCause cause);
    /// These missed the next turn, which did not wait for them.
    void pass_over(SeatSet late) { late_ = late_ | late; }
    void ran(Time now, const Turn& turn);
    /// The stall in progress ends without its turn.
    void abandon(Time now, TurnNumber turn);

    [[nodiscard]] bool stalled() const { return since_.has_value(); }
    [[nodiscard]] Duration length(Time now) const { return now - since_.value_or(now); }
    void describe(Time now, SessionStatus& status) const;

private:
    std::optional<Time> since_;
    SeatSet late_;
    SeatSet culprits_;
    StallCause cause_{};
    std::uint64_t count_ = 0;
    Duration total_{};
    std::deque<Stall> recent_;
    std::deque<TimelineTurn> timeline_;
};

} // namespace cohort::net
