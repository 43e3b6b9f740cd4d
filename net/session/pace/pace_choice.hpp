#pragma once

#include "net/session/roster.hpp"

namespace cohort::net {

/// Copies of a bundle go out this far apart, without waiting for an ack.
inline constexpr Duration kCopySpacing = 10ms;

/// How often to send each bundle, so that all copies are rarely lost.
[[nodiscard]] int copies_for(double loss);

/// How long a bundle should be given to cross a link.
[[nodiscard]] Duration crossing_time(Duration round_trip, Duration deviation, double loss);

/// The quickest pace, no quicker than `floor`, that gives a bundle `crossing` to arrive.
[[nodiscard]] Pace pace_for(Duration crossing, const Pace& floor);

/// The pace that this peer asks for. It rises at once and falls slowly, and more slowly still after
/// a fall that had to be taken back.
class PaceChoice {
public:
    explicit PaceChoice(const Pace& floor) : floor_{floor}, requested_{floor} {}

    /// The pace to request, if it changed. `crossing` is that of the worst link.
    [[nodiscard]] std::optional<Pace> update(Time now, Duration crossing);
    [[nodiscard]] const Pace& requested() const { return requested_; }

private:
    static constexpr Duration kShortestCalm = 3s;

    Pace floor_;
    Pace requested_;
    std::optional<Time> calm_since_;
    Duration worst_while_calm_{};
    Duration calm_needed_ = kShortestCalm;
    Time last_fall_ = kLongAgo;
};

[[nodiscard]] inline bool slower(const Pace& one, const Pace& other) {
    return one.turn * one.delay > other.turn * other.delay;
}

} // namespace cohort::net
