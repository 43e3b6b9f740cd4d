#pragma once

#include "engine/core/tile_steps.hpp"
#include "engine/paths/path_layer.hpp"

#include <optional>

namespace cohort::engine {

/// The tiles on which a route may end.
class GoalTiles {
public:
    /// That tile alone.
    explicit GoalTiles(Tile tile);
    /// The tiles that share an edge with `area`, or whose centre is within `reach` of it.
    GoalTiles(TileRect area, Fixed reach, TileRect map);

    [[nodiscard]] bool contains(Tile tile) const {
        return distance_squared(area_, centre_of(tile)) <= squared(reach_);
    }
    /// A rectangle round all the goal tiles.
    [[nodiscard]] TileRect bounds() const { return bounds_; }
    [[nodiscard]] bool is_one_tile() const { return reach_cost_ == 0; }

    /// Never more than the cost of the shortest walk from `tile`.
    [[nodiscard]] WalkCost least_cost_from(Tile tile) const {
        const WalkCost cost = open_ground_cost(tile - nearest_tile(area_, tile));
        return cost - std::min(cost, reach_cost_);
    }

    /// How far a straight scan need go.
    struct Run {
        std::int32_t steps;
        /// The last step is the first within `bounds`.
        bool meets_goal;
    };
    /// Past the run from `tile` along `ahead`, no walk to the goal costs less than `budget`.
    [[nodiscard]] Run useful_run(Tile tile, Tile ahead, WalkCost budget) const;

    /// The goal tile on `island` that is nearest to `from`. Adds what that cost to `work`.
    [[nodiscard]] std::optional<Tile> nearest(const PathLayer& layer, Island island, Tile from,
                                              std::uint32_t& work) const;

    /// Calls `visit` for each goal tile in a sector.
    template <typename Visit>
    void visit_in(Tile sector, Visit visit) const {
        bounds_.clipped_to(tiles_of(sector)).each([&](Tile tile) {
            if (contains(tile)) {
                visit(tile);
            }
        });
    }

private:
    TileRect area_;
    TileRect bounds_;
    Fixed reach_;
    /// The most that walking from a goal tile to the area could cost.
    WalkCost reach_cost_{};
};

} // namespace cohort::engine
