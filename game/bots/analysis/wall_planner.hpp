#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/core/vec.hpp"

namespace cohort::game {

/// What a tile is to someone who plans a wall.
enum class WallTile : std::uint8_t { Blocked, Buildable, Unbuildable, Inside, Outside };

/// Neighbouring tiles in a straight or diagonal line, as one drag lays them.
using Stretch = std::vector<engine::Tile>;

/// The fewest tiles that part `Inside` from `Outside`, and of equals the roomiest. Nothing if it
/// would take more than `most_tiles`. All beyond `box` is blocked.
[[nodiscard]] std::optional<std::vector<Stretch>>
shortest_barrier(engine::TileRect box, const std::function<WallTile(engine::Tile)>& wall_tile_of,
                 std::int32_t most_tiles);

} // namespace cohort::game
