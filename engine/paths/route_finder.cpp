#include "engine/paths/route_finder.hpp"

#include "engine/paths/funnel.hpp"
#include "engine/paths/goal_tiles.hpp"
#include "engine/paths/portal_search.hpp"
#include "engine/paths/tile_search.hpp"

#include <algorithm>
#include <vector>

namespace cohort::engine {
namespace {

/// Portals misjudge a way by a few tiles at each corner. On a route shorter than this that can be
/// a large share, so it is checked tile by tile.
constexpr WalkCost kShortRouteCost = 128 * kStraightCost;
/// The check looks only for a walk that is better by at least this share.
constexpr WalkCost kWorthwhilePercent = 8;
constexpr WalkCost kFirstDetourCost = 4 * kStraightCost;
/// Pulling this many tiles of a walk taut takes about as long as visiting a node.
constexpr std::size_t kWalkedTilesPerNode = 4;

constexpr Fixed kLeastReach = Fixed::from_ratio(1, 16);
constexpr Fixed kMostReach = Fixed::from_int(2 * kMaxMapSide);

/// What walking between the bends would cost in steps.
WalkCost stepped_cost(std::span<const Tile> bends) {
    WalkCost cost = 0;
    for (std::size_t i = 1; i < bends.size(); ++i) {
        cost += open_ground_cost(bends[i] - bends[i - 1]);
    }
    return cost;
}

bool has_goal_in_region(const PathLayer& layer, Tile start, const GoalTiles& goal) {
    const Sector& home = layer.sector(sector_of(start));
    bool found = false;
    goal.visit_in(sector_of(start), [&](Tile tile) {
        found = found || home.region(cell_of(tile)) == home.region(cell_of(start));
    });
    return found;
}

/// A goal tile's centre, or if that is too far, a spot nearer the edge that it shares with `area`.
Vec spot_within_reach(Tile tile, TileRect area, Fixed reach) {
    const Vec centre = centre_of(tile);
    if (distance_squared(area, centre) <= squared(reach)) {
        return centre;
    }
    // Stopping a little inside the reach leaves room for a walker that is jostled.
    const Vec edge = nearest_point(area, centre);
    return edge + with_length(centre - edge, scale_trunc(reach, 3, 4));
}

} // namespace

/// One search at a time: `begin`, then `head_for` or `head_near`, then `finish`.
class RouteFinder::Search {
public:
    /// False if there is nowhere to stand.
    bool begin(const PathLayer& layer, Vec from) {
        layer_ = &layer;
        work_ = 1;
        waypoints_.clear();
        bends_.clear();
        const std::optional<Tile> start = layer.nearest_open(from);
        if (!start) {
            return false;
        }
        start_ = *start;
        island_ = layer.island(start_);
        if (start_ != tile_of(from)) {
            waypoints_.push_back(centre_of(start_));
        }
        return true;
    }

    /// The tile where the route ends, or nothing if no goal tile can be reached.
    std::optional<Tile> head_for(const GoalTiles& goal) {
        const std::optional<Tile> nearest = goal.nearest(*layer_, island_, start_, work_);
        if (!nearest || open().has_lane(start_, *nearest)) {
            return nearest;
        }
        if (has_goal_in_region(*layer_, start_, goal)) {
            // A walk exists, and a tight limit keeps the scans from running over open ground.
            for (WalkCost detour = kFirstDetourCost; bends_.empty(); detour *= 2) {
                search_tiles(goal, start_, goal.least_cost_from(start_) + detour);
            }
        } else {
            work_ += portals_.run(*layer_, start_, goal, walk_);
            straighten_walk();
            if (const WalkCost cost = stepped_cost(bends_); cost < kShortRouteCost) {
                const Tile halfway{(start_.x + nearest->x) / 2, (start_.y + nearest->y) / 2};
                search_tiles(goal, halfway, cost * (100 - kWorthwhilePercent) / 100);
            }
        }
        if (!goal.is_one_tile()) {
            shorten_last_leg(goal);
        }
        return bends_.back();
    }

    /// The tile where the route ends: the reachable one nearest to `area`.
    Tile head_near(TileRect area) {
        return *head_for(GoalTiles{layer_->nearest_on(island_, area, start_, work_)});
    }

    Route finish(Vec end, bool reaches_goal) {
        for (std::size_t i = 1; i + 1 < bends_.size(); ++i) {
            waypoints_.push_back(centre_of(bends_[i]));
        }
        if (waypoints_.empty() || waypoints_.back() != end) {
            waypoints_.push_back(end);
        }
        return {waypoints_, reaches_goal, work_};
    }

private:
    [[nodiscard]] const OpenTiles& open() const { return layer_->open(); }

    void search_tiles(const GoalTiles& goal, Tile middle, WalkCost limit) {
        work_ += tiles_.run(open(), start_, goal, middle, limit, walk_);
        if (!walk_.empty()) {
            straighten_walk();
        }
    }

    void straighten_walk() {
        work_ += static_cast<std::uint32_t>(walk_.size() / kWalkedTilesPerNode);
        funnel_.pull(open(), walk_, bends_);
        std::ranges::reverse(bends_);
        cut_needless_bends(open(), bends_);
    }

    // The goal tile nearest to the last portal need not be the nearest to the last bend.
    void shorten_last_leg(const GoalTiles& goal) {
        while (bends_.size() >= 2) {
            const Tile bend = bends_[bends_.size() - 2];
            const Tile end = *goal.nearest(*layer_, island_, bend, work_);
            if (!open().has_lane(bend, end)) {
                return;
            }
            bends_.back() = end;
            const std::size_t before = bends_.size();
            cut_needless_bends(open(), bends_);
            if (bends_.size() == before) {
                return;
            }
        }
    }

    const PathLayer* layer_{};
    Tile start_{};
    Island island_{};
    std::uint32_t work_{};

    PortalSearch portals_;
    TileSearch tiles_;
    Funnel funnel_;
    std::vector<Tile> walk_;
    /// From the start to the end, both included; empty for a straight route.
    std::vector<Tile> bends_;
    std::vector<Vec> waypoints_;
};

RouteFinder::RouteFinder() : search_{std::make_unique<Search>()} {}
RouteFinder::RouteFinder(RouteFinder&&) noexcept = default;
RouteFinder& RouteFinder::operator=(RouteFinder&&) noexcept = default;
RouteFinder::~RouteFinder() = default;

Route RouteFinder::to_point(const PathGrid& grid, Seat seat, Vec from, Vec to) {
    if (!search_->begin(grid.layer(seat), from)) {
        return search_->finish(from, false);
    }
    const Tile goal = tile_of(to);
    if (search_->head_for(GoalTiles{goal})) {
        return search_->finish(to, true);
    }
    const Tile end = search_->head_near(TileRect::square(goal, 1));
    return search_->finish(end == tile_of(from) ? from : centre_of(end), false);
}

Route RouteFinder::to_area(const PathGrid& grid, Seat seat, Vec from, TileRect area, Fixed reach) {
    if (!search_->begin(grid.layer(seat), from)) {
        return search_->finish(from, false);
    }
    reach = std::clamp(reach, kLeastReach, kMostReach);
    if (grid.passable(tile_of(from), seat) && distance_squared(area, from) <= squared(reach)) {
        return search_->finish(from, true);
    }
    if (const auto end =
            search_->head_for(GoalTiles{area, reach, grid.open_tiles(seat).bounds()})) {
        return search_->finish(spot_within_reach(*end, area, reach), true);
    }
    const Tile end = search_->head_near(area);
    return search_->finish(end == tile_of(from) ? from : centre_of(end), false);
}

} // namespace cohort::engine
