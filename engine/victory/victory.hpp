#pragma once

#include "engine/core/seat.hpp"
#include "engine/core/tick.hpp"
#include "engine/state/events.hpp"

#include <optional>

namespace cohort::engine {

struct Building;
struct World;

/// How long a seat that has lost its last vital building, but can still fight or build, holds out.
inline constexpr Tick kLastStandTicks = 60 * kTicksPerSecond;

/// Finds who has been beaten, and whether that or a wonder or the clock ends the match. If it goes
/// on, all that the beaten had falls.
void judge_victory(World& world, Events& events);

void resign(World& world, Seat seat, Events& events);

/// When this building wins the match for its team, if it is a finished wonder and wonders count.
[[nodiscard]] std::optional<Tick> wonder_wins_at(const World& world, const Building& building);

} // namespace cohort::engine
