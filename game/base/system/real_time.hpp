#pragma once

#include <chrono>

#include "net/wire/time.hpp"

namespace cohort::game {

/// The real clock, as `net` counts time.
[[nodiscard]] inline net::Time real_time() {
    return std::chrono::time_point_cast<net::Duration>(std::chrono::steady_clock::now());
}

} // namespace cohort::game
