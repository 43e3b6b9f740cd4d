#pragma once

#include "engine/core/handle.hpp"
#include "engine/core/vec.hpp"
#include "engine/state/entities.hpp"

// Units that leave the map or come out of a building, and so drop a fight or take up an order.

namespace cohort::engine {

struct World;

/// Takes a unit off the map, as it dies or goes into a building. Its body keeps its last position.
void take_off_map(World& world, UnitId id);

/// Puts a garrisoned unit on the map at `spot`, where it takes up its next order.
void leave_shelter(World& world, Unit& unit, Building& building, Vec spot);

/// Puts everyone inside a fallen building on its ground, which is open again.
void spill_garrison(World& world, Building& building);

} // namespace cohort::engine
