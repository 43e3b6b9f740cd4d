#pragma once

#include "engine/core/vec.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

namespace cohort::engine {

/// A distance walked in steps between neighbouring tiles. 17 / 12 is within 0.2% of root two.
using WalkCost = std::uint32_t;
inline constexpr WalkCost kStraightCost = 12;
inline constexpr WalkCost kDiagonalCost = 17;

/// The straight steps, then the diagonal ones. Step `n ^ 1` undoes step `n`.
inline constexpr std::array<Tile, 8> kSteps{
    {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, 1}, {1, -1}, {-1, 1}}};
inline constexpr std::uint32_t kStraightSteps = 4;

[[nodiscard]] constexpr Tile stepped(Tile tile, std::uint32_t step) {
    return tile + kSteps[step];
}

/// The cost of walking so many columns and rows over open ground.
[[nodiscard]] inline WalkCost open_ground_cost(Tile offset) {
    const auto across = static_cast<WalkCost>(std::abs(offset.x));
    const auto down = static_cast<WalkCost>(std::abs(offset.y));
    return std::max(across, down) * kStraightCost +
           std::min(across, down) * (kDiagonalCost - kStraightCost);
}

/// The steps allowed from the middle of three by three tiles, given as the low three bits of each
/// row. A diagonal step needs both tiles beside it, so that no corner is cut.
[[nodiscard]] constexpr std::uint32_t allowed_steps(std::uint32_t above, std::uint32_t level,
                                                    std::uint32_t below) {
    const std::uint32_t west = level & 1U;
    const std::uint32_t east = level >> 2U & 1U;
    const std::uint32_t north = above >> 1U & 1U;
    const std::uint32_t south = below >> 1U & 1U;
    return west | east << 1U | north << 2U | south << 3U | (west & north & above) << 4U |
           (east & south & below >> 2U) << 5U | (east & north & above >> 2U) << 6U |
           (west & south & below) << 7U;
}

/// The tile of `area` that is nearest to `tile`.
[[nodiscard]] constexpr Tile nearest_tile(TileRect area, Tile tile) {
    return {std::min(std::max(tile.x, area.low.x), area.high.x - 1),
            std::min(std::max(tile.y, area.low.y), area.high.y - 1)};
}

[[nodiscard]] constexpr std::int64_t squared_tiles_between(Tile a, Tile b) {
    return std::int64_t{a.x - b.x} * (a.x - b.x) + std::int64_t{a.y - b.y} * (a.y - b.y);
}

} // namespace cohort::engine
