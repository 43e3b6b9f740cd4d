#pragma once

#include "engine/core/seat.hpp"
#include "engine/core/tick.hpp"
#include "engine/core/vec.hpp"

namespace cohort::engine {

struct Body;
struct World;

/// The fog is drawn afresh on every tick that is a multiple of this, for each team that has
/// changed.
inline constexpr Tick kSightPeriodTicks = 4;

/// Gives each team its fog, before anything is on the map.
void open_sight(World& world);

/// Notes that a body has come onto its tile.
void notice_body(World& world, Body& body);

/// Shows the tile of an attacker to its victim, who would otherwise be shot at by the fog.
void give_away(World& world, Tile tile, Seat victim);

/// Brings the fog up to date, if this is a tick for it.
void update_sight(World& world);

/// Draws every team's fog now: for the starting world.
void redraw_sight(World& world);

} // namespace cohort::engine
