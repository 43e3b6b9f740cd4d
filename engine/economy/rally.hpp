#pragma once

#include "engine/world/entities.hpp"

namespace cohort::engine {

struct World;

/// The side on which units leave a building: that of its rally point, or else its front.
[[nodiscard]] Vec exit_towards(const Building& building);

/// Sends a unit that has just left a building to its rally point, if it has one. The unit gathers,
/// builds, shelters or attacks there if it can, and otherwise just goes.
void send_to_rally(World& world, UnitId unit, const Building& building);

} // namespace cohort::engine
