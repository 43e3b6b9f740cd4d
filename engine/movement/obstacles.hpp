#pragma once

#include "engine/core/vec.hpp"
#include "engine/rules/ids.hpp"

#include <cstdint>

// Changes to the map go through these functions, which keep the paths and the walkers in step.

namespace cohort::engine {

struct World;

/// To be called after what stands on `area` has changed. Every tile of it has the same walkers.
void update_paths(World& world, TileRect area);

/// Puts a deposit on a tile; with no kind, clears the tile.
void set_deposit(World& world, Tile tile, DepositKindId kind, std::int32_t amount);

} // namespace cohort::engine
