#include "engine/paths/goal_tiles.hpp"

namespace cohort::engine {

GoalTiles::GoalTiles(Tile tile) : area_{TileRect::square(tile, 1)}, bounds_{area_} {}

// The centres of the tiles beside the area are half a tile from it.
GoalTiles::GoalTiles(TileRect area, Fixed reach, TileRect map)
    : area_{area}, reach_{std::max(reach, kHalfTile)} {
    bounds_ = area.grown(reach_.round()).clipped_to(map);
    // Steps cost at most 13 for each tile as the crow flies, and from the area's edge to the centre
    // of its tile is at most half a diagonal.
    reach_cost_ = static_cast<WalkCost>(scale_trunc(reach_, kStraightCost + 1, 1).ceil()) +
                  (kDiagonalCost + 1) / 2;
}

GoalTiles::Run GoalTiles::useful_run(Tile tile, Tile ahead, WalkCost budget) const {
    const Tile to_goal = nearest_tile(bounds_, tile + ahead) - tile;
    const std::int32_t along = to_goal.x * ahead.x + to_goal.y * ahead.y;
    const std::int32_t across = std::abs(to_goal.x * ahead.y + to_goal.y * ahead.x);
    if (across == 0 && along > 0) {
        return {along, true};
    }
    // Each step beyond the goal's far edge must be walked back again.
    constexpr auto kStep = static_cast<std::int32_t>(kStraightCost);
    constexpr auto kSidestep = static_cast<std::int32_t>(kDiagonalCost - kStraightCost);
    const std::int32_t depth = ahead.x != 0 ? bounds_.width() : bounds_.height();
    const std::int32_t there_and_back =
        static_cast<std::int32_t>(budget) + kStep * (along + depth - 1) - kSidestep * across;
    return {std::max(there_and_back / (2 * kStep), 0), false};
}

std::optional<Tile> GoalTiles::nearest(const PathLayer& layer, Island island, Tile from,
                                       std::uint32_t& work) const {
    constexpr std::uint32_t kTilesPerNode = 16;
    std::uint32_t tiles = 0;
    std::optional<Tile> best;
    bounds_.each([&](Tile tile) {
        ++tiles;
        if ((!best || squared_tiles_between(tile, from) < squared_tiles_between(*best, from)) &&
            contains(tile) && layer.island(tile) == island) {
            best = tile;
        }
    });
    work += tiles / kTilesPerNode;
    return best;
}

} // namespace cohort::engine
