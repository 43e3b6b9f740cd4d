#pragma once

#include "engine/core/seat.hpp"
#include "engine/core/vec.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

class PathGrid;

/// Places for a square block of units, at most a tile apart and centred on a tile. Where the ground
/// does not allow that, the block closes up, and then spills onto the nearest ground that it can
/// reach. Empty only if the whole map is blocked.
[[nodiscard]] std::vector<Vec> lay_out_block(const PathGrid& paths, Seat seat, Tile middle,
                                             std::int32_t count);

} // namespace cohort::engine
