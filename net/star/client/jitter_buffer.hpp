#pragma once

#include "net/wire/time.hpp"

#include <array>

namespace cohort::net::star {

/// When a client runs its next turn. It follows the hub's clock by as little as the latest arrivals
/// of the last seconds allow: the distance grows at once, and shrinks slowly. A position is a point
/// on the session state's clock.
class JitterBuffer {
public:
    /// The turn that starts at `position` is here. Turns are to wait `margin` at the least. One
    /// that is read by a process that has `overslept` says nothing about the link.
    void arrived(Time now, Duration position, Duration margin, bool overslept);
    /// Never, until a turn has arrived.
    [[nodiscard]] Time due() const { return due_; }
    /// By what share to shorten the turn that is due, or if negative to stretch it.
    [[nodiscard]] double haste(Duration position, Duration length) const;
    void started(Time now, Duration position, Duration length);
    /// How long a turn waits here if it arrives as the newest did.
    [[nodiscard]] Duration depth() const { return depth_; }

private:
    // An origin is when position zero would have come, or been run.
    Time newest_origin_ = kLongAgo;
    std::array<Time, 2> latest_origins_{kLongAgo, kLongAgo}; ///< In this period and the last.
    Time period_ends_ = kLongAgo;
    Time due_ = kNever;
    Duration margin_{};
    Duration depth_{};
};

} // namespace cohort::net::star
