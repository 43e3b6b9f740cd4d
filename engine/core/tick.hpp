#pragma once

#include <cstdint>

namespace cohort::engine {

/// A moment of game time, or a span of it, in steps of the simulation.
using Tick = std::int32_t;

inline constexpr Tick kTicksPerSecond = 20;
inline constexpr std::int32_t kTickMs = 50;

/// How far back a command may look: its targets are judged as they were on the player's screen.
inline constexpr Tick kLagCompensationTicks = 16;

} // namespace cohort::engine
