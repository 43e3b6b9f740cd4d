#pragma once

#include "engine/world/entities.hpp"
#include "engine/world/events.hpp"

// Units, buildings and deposits come and go only through these functions, which keep the counts,
// the plots, the paths and the field in step with them.

namespace cohort::engine {

struct World;

/// Invalidates references to other units.
UnitId spawn_unit(World& world, Seat owner, UnitKindId kind, Vec position, std::uint8_t facing = 1);

/// `killer` is nature's seat if nobody is to be credited. Game leaves a carcass.
void kill_unit(World& world, UnitId id, Seat killer, Events& events);

/// Lays a plan, which holds no ground against other teams. Invalidates references to other
/// buildings.
BuildingId lay_foundation(World& world, Seat owner, BuildingKindId kind, Tile corner);

/// Turns a plan on free land into a building site, which blocks the way and can be seen.
void break_ground(World& world, Building& building);

/// Makes a building that has been started count as finished. Its hit points are left as they are.
void finish_building(World& world, Building& building);

/// Puts a finished building on free land, in full health.
BuildingId place_building(World& world, Seat owner, BuildingKindId kind, Tile corner);

/// Lets the garrison out, and refunds the queue or a mere plan. `killer` is as for `kill_unit`.
void destroy_building(World& world, BuildingId id, Seat killer, Events& events);

/// Puts a deposit on a tile; with no kind, clears the tile.
void set_deposit(World& world, Tile tile, DepositKindId kind, std::int32_t amount);

/// An event with the owner, kind and place of its subject filled in.
[[nodiscard]] Event event_about(const World& world, EventType type, const Unit& unit);
[[nodiscard]] Event event_about(EventType type, const Building& building);

} // namespace cohort::engine
