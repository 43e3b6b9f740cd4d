#pragma once

#include "engine/core/seat.hpp"
#include "engine/core/vec.hpp"

// What a world works out from its saved state.

namespace cohort::engine {

struct World;

/// Each seat's team, foes and share of the unit limit.
void derive_sides(World& world);

/// Each seat's stats, from its advancement.
void derive_seat_stats(World& world, Seat seat);

/// Each seat's population, housing, finished buildings and running research.
void derive_counts(World& world);

/// The plots and the paths. False if buildings overlap.
[[nodiscard]] bool derive_map(World& world);

/// The seats that may walk on a tile, by its ground, deposit and building.
[[nodiscard]] SeatSet walkers_on(const World& world, Tile tile);

/// All that is not saved, for a world that has been loaded and found sound. Names the part of it
/// that makes that impossible, or else is null.
[[nodiscard]] const char* derive_all(World& world);

} // namespace cohort::engine
