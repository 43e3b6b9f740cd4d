#pragma once

#include <chrono>

namespace cohort::net {

using namespace std::chrono_literals;

/// Nothing in net/ reads a clock. The caller passes times from any steady one, real or virtual.
using Duration = std::chrono::microseconds;
using Time = std::chrono::time_point<std::chrono::steady_clock, Duration>;

/// A deadline that never comes. Compare with it; do not add to it.
inline constexpr Time kNever = Time::max();

/// Earlier than any time that a caller passes, yet safe to subtract from one.
inline constexpr Time kLongAgo = Time{} - 365 * 24h;

[[nodiscard]] constexpr double to_ms(Duration duration) {
    return static_cast<double>(duration.count()) / 1000.0;
}

[[nodiscard]] constexpr Duration from_ms(double ms) {
    return Duration{static_cast<Duration::rep>(ms * 1000.0)};
}

} // namespace cohort::net
