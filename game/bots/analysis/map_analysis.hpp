#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/core/tick.hpp"
#include "engine/core/vec.hpp"
#include "engine/rules/ids.hpp"
#include "engine/rules/resources.hpp"
#include "game/bots/analysis/wall_planner.hpp"

namespace cohort::engine {
struct View;
struct BuildingKind;
} // namespace cohort::engine

namespace cohort::game {

/// Neighbouring deposits of one resource that the seat can walk up to.
struct DepositPatch {
    engine::Tile tile; ///< The one nearest to a drop-off.
    engine::DepositKindId kind;
    std::int32_t faces = 0; ///< Tiles that can be worked now.
    std::int32_t amount = 0;
    engine::Fixed haul;    ///< To the nearest drop-off, finished or not.
    std::int32_t walk = 0; ///< From home.
};

/// Where a building should go.
struct SiteQuery {
    engine::BuildingKindId kind;
    engine::Vec near;
    std::int32_t within_tiles = 0;
    std::optional<engine::Resource> beside; ///< As close to much of this as it can be.
};

/// A wall round a place, somewhere between two distances from it.
struct WallQuery {
    engine::Vec around;
    std::int32_t inner_tiles = 0;
    std::int32_t outer_tiles = 0;
    std::int32_t most_tiles = 0;
};

/// Answers the questions about the map that would cost a script too many steps. It is drawn from
/// a view, so it knows nothing that the seat does not.
class MapAnalysis {
public:
    /// Redraws it if the buildings have changed, or it is some seconds old and the land has. The
    /// view must outlive the questions.
    void update(const engine::View& view);
    /// Keeps other sites off one that has been ordered but is not yet in the view.
    void reserve(engine::TileRect area);

    /// Steps from home over explored ground, or nothing if no way is known.
    [[nodiscard]] std::optional<std::int32_t> walk(engine::Tile tile) const;
    /// The tile `steps` from home on the way to `goal`, or to as near it as one can get. Negative
    /// steps count back from the far end.
    [[nodiscard]] std::optional<engine::Tile> waypoint(engine::Tile goal, std::int32_t steps) const;
    /// The edge of the unexplored that is best for a scout at `from` to see the land by `around`.
    [[nodiscard]] std::optional<engine::Tile> frontier(engine::Vec from, engine::Vec around) const;
    /// With the shortest haul first.
    [[nodiscard]] std::vector<DepositPatch> deposits(engine::Resource resource) const;
    /// A reachable site that closes no way and leaves room for fields and gatherers, and if it can
    /// be is not outside the walls.
    [[nodiscard]] std::optional<engine::TileRect> find_site(const SiteQuery& query) const;
    /// The least that must be built to close a ring of woods, water, cliffs and what stands
    /// already.
    [[nodiscard]] std::optional<std::vector<Stretch>> find_wall(const WallQuery& query) const;

private:
    /// From `Open` on, they can be walked over.
    enum class Cell : std::uint8_t {
        Unknown,
        Barred,
        Deposit,
        Building,
        Open,
        Farmland,
        Passage,
        Gate
    };
    static constexpr std::int32_t kNoWay = INT32_MAX;

    [[nodiscard]] std::size_t index_of(engine::Tile tile) const {
        return static_cast<std::size_t>(tile.y + 1) * stride_ + tile.x + 1;
    }
    [[nodiscard]] Cell cell(engine::Tile tile) const {
        return bounds_.contains(tile) ? cells_[index_of(tile)] : Cell::Barred;
    }
    void paint(engine::TileRect area, Cell cell);
    void draw_land();
    void draw_buildings();
    void measure_walks();
    [[nodiscard]] std::optional<std::int32_t> walk_up_to(engine::Tile tile) const;
    [[nodiscard]] bool suits(const engine::BuildingKind& kind, engine::TileRect area) const;
    [[nodiscard]] bool leaves_a_way_round(engine::TileRect area) const;
    [[nodiscard]] std::int32_t count_beside(engine::TileRect area, engine::Resource resource) const;

    const engine::View* view_ = nullptr;
    engine::TileRect bounds_;
    std::int32_t stride_ = 0; ///< The grids have a barred border, so every tile has neighbours.
    std::vector<Cell> cells_;
    std::vector<std::int32_t> walks_;
    std::vector<std::uint8_t> past_gate_; ///< One where the way from home leads through a gate.
    std::vector<engine::Tile> reached_;   ///< Nearest to home first.
    std::vector<engine::Tile> deposits_;  ///< Those that can be walked up to.
    engine::Tick stale_at_ = 0;
    std::uint64_t buildings_drawn_ = 0;
    std::optional<std::uint64_t> land_drawn_; ///< Nothing once a site is reserved on it.
};

} // namespace cohort::game
