#pragma once

#include "tests/net/support/simulated_match.hpp"

namespace cohort::net {

/// A link as the targets describe it. Jitter and loss act on each direction.
struct LinkGrade {
    int round_trip_ms = 0;
    int jitter_ms = 0;
    double loss = 0;

    [[nodiscard]] Faults faults() const {
        return {.delay = from_ms(round_trip_ms / 2.0), .jitter = from_ms(jitter_ms), .loss = loss};
    }
};

inline constexpr LinkGrade kGoodLink{40, 5, 0};
inline constexpr LinkGrade kFairLink{150, 15, 0.02};
inline constexpr LinkGrade kPoorLink{300, 30, 0.10};

/// Means over the peers.
struct PaceResult {
    double latency_ms = 0;
    double stalled_share = 0;
    Pace pace;
    int copies = 0;
};

/// Four peers at the automatic pace, giving commands at random moments, measured for `length` after
/// ten seconds of settling.
[[nodiscard]] PaceResult try_pace(const LinkGrade& link, std::uint64_t seed, Duration length);

} // namespace cohort::net
