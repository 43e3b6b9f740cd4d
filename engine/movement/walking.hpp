#pragma once

#include "engine/movement/motion.hpp"

#include <optional>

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

/// Whether nobody stands in `area`. Animals, and friends of `seat`, who do are asked to step off.
[[nodiscard]] bool clear_footprint(World& world, TileRect area, Seat seat);

/// To be called after the paths of `area` have changed. Routes that it may spoil or shorten are
/// found again, and a unit left on a blocked tile is lifted to the nearest open one.
void ground_changed(World& world, TileRect area);

/// A place beside `area` for a unit that comes out of it: on the side of `towards`, and as far as
/// possible free of others. Nothing if every tile around it is blocked.
[[nodiscard]] std::optional<Vec> free_spot_near(const World& world, TileRect area, Seat seat,
                                                Vec towards);

/// Moves a body that is on the map, whatever lies between.
void place_body(World& world, UnitSlot slot, Vec position);

/// Has a resting body see whether it stands on somebody.
void jostle(Motion& motion, UnitSlot slot);

/// One tick of all movement.
void move_units(World& world);

} // namespace cohort::engine
