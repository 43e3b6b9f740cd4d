#pragma once

#include "engine/state/entities.hpp"

namespace cohort::engine {

struct World;

/// Sends a unit that has just left a building to its rally point, if it has one. The unit gathers,
/// builds, shelters or attacks there if it can, and otherwise just goes.
void send_to_rally(World& world, UnitId unit, const Building& building);

} // namespace cohort::engine
