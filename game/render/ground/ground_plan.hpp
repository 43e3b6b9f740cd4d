#pragma once

#include <cstdint>

#include "game/platform/image.hpp"

namespace cohort::game {

/// What colours a tile's ground. With none of these it is grass.
enum GroundBit : std::uint8_t {
    kDirtBit = 1,
    kSandBit = 2,
    kWaterBit = 4,
    kRockBit = 8,
    kForestBit = 16,
    kTroddenBit = 32, ///< Under a building.
    kWornBit = 64,    ///< Beside one.
};

/// The `GroundBit`s of each tile.
using GroundPlan = Plane<std::uint8_t>;

/// How far, in tiles, a tile's bits show in the ground round it. Water's reach is longer, since the
/// depth follows the distance to the shore.
inline constexpr int kGroundReachTiles = 2;
inline constexpr int kShoreReachTiles = 4;

} // namespace cohort::game
