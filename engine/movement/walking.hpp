#pragma once

#include "engine/state/motion.hpp"

namespace cohort::engine {

struct World;

/// Sends a unit on its way; it takes its first step in the next `move_units`. One that is within
/// reach already has `Arrived` at once. A unit that has reached an area holds its place there,
/// and faces it, until it is halted or sent on.
void walk_to(World& world, UnitId unit, const Goal& goal, MarchId march = 0);

/// Stops a unit where it is: `Idle`, and ready to give way.
void halt(World& world, UnitId unit);

/// Has a unit that is not walking hold its place, or give way to friends again.
void hold_place(World& world, UnitId unit, bool hold);

[[nodiscard]] WalkStatus walk_status(const World& world, UnitId unit);

/// Whether a walk to `goal` would be over at once.
[[nodiscard]] bool within_reach(const World& world, UnitId unit, const Goal& goal);

void face(World& world, UnitId unit, Vec point);

/// Moves a body that is on the map, whatever lies between.
void place_body(World& world, UnitSlot slot, Vec position);

/// One tick of all movement.
void move_units(World& world);

} // namespace cohort::engine
