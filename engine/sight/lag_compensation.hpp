#pragma once

#include "engine/core/handle.hpp"
#include "engine/core/seat.hpp"
#include "engine/core/tick.hpp"
#include "engine/core/vec.hpp"

#include <optional>

// Where a player saw a unit, so that a command is judged by what was on that player's screen.

namespace cohort::engine {

struct World;

/// Notes the present tick. It runs after the tick's commands, and before anything moves.
void record_history(World& world);

/// Where `seat` saw a living unit in the world of `tick`, which is clamped to the last 16 ticks.
/// Nothing if it did not see it then.
[[nodiscard]] std::optional<Vec> seen_at(const World& world, UnitId unit, Seat seat, Tick tick);

/// Where `seat` saw a living unit last, if it has within 16 ticks.
[[nodiscard]] std::optional<Vec> last_seen(const World& world, UnitId unit, Seat seat);

} // namespace cohort::engine
