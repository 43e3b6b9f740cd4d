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
