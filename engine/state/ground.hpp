#pragma once

#include <cstdint>

namespace cohort::engine {

/// What a tile is made of. It never changes in a match.
enum class Ground : std::uint8_t { Grass, Dirt, Sand, Water, Cliff, Count };

constexpr bool is_land(Ground ground) {
    return ground <= Ground::Sand;
}

} // namespace cohort::engine
