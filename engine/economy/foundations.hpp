#pragma once

#include "engine/state/entities.hpp"

// The stages of a building. These functions keep the counts, the plots and the paths in step.

namespace cohort::engine {

struct World;

/// Lays a plan, which holds no ground against other teams. Invalidates references to other
/// buildings.
BuildingId lay_foundation(World& world, Seat owner, BuildingKindId kind, Tile corner);

/// Turns a plan on free land into a building site, which blocks the way and can be seen.
void break_ground(World& world, Building& building);

/// Makes a building that has been started count as finished. Its hit points are left as they are.
void finish_building(World& world, Building& building);

/// Puts a finished building on free land, in full health.
BuildingId place_building(World& world, Seat owner, BuildingKindId kind, Tile corner);

} // namespace cohort::engine
