#include "engine/paths/tile_search.hpp"

#include <algorithm>
#include <bit>

namespace cohort::engine {
namespace {

constexpr std::int32_t kWindowSide = 128;
constexpr WalkCost kHighestLimit = 0xFFFF;
constexpr std::uint32_t kScannedTilesPerNode = 16;

/// The number in `kSteps` of a step.
constexpr std::uint32_t step_along(Tile direction) {
    return static_cast<std::uint32_t>(std::ranges::find(kSteps, direction) - kSteps.begin());
}

constexpr std::uint32_t across_part(std::uint32_t diagonal) {
    return kSteps[diagonal].x < 0 ? kWestSide : kEastSide;
}
constexpr std::uint32_t down_part(std::uint32_t diagonal) {
    return kSteps[diagonal].y < 0 ? kNorthSide : kSouthSide;
}

} // namespace

std::uint32_t TileSearch::id_of(Tile tile) const {
    return static_cast<std::uint32_t>((tile.y - window_.low.y) * kWindowSide + tile.x -
                                      window_.low.x);
}

Tile TileSearch::tile_at(std::uint32_t id) const {
    return window_.low + Tile{static_cast<std::int32_t>(id % kWindowSide),
                              static_cast<std::int32_t>(id / kWindowSide)};
}

void TileSearch::add_node(Tile tile, WalkCost cost, std::uint32_t last_step) {
    if (!window_.contains(tile)) {
        return;
    }
    Node& node = nodes_[id_of(tile)];
    if (node.search != search_ || cost < node.cost) {
        node = {.search = search_,
                .last_step = static_cast<std::uint8_t>(last_step),
                .cost = static_cast<std::uint16_t>(cost),
                .parent = static_cast<std::uint16_t>(origin_)};
        // Of equally promising tiles, the one nearest the goal comes first.
        const WalkCost left = goal_->least_cost_from(tile);
        frontier_.push((cost + left) << 16U | left, id_of(tile));
    }
}

void TileSearch::scan_straight(Tile tile, WalkCost cost, std::uint32_t step) {
    const Tile ahead = kSteps[step];
    const GoalTiles::Run useful = goal_->useful_run(tile, ahead, limit_ - cost);
    const OpenTiles::Scan scan = open_->scan(tile, ahead, useful.steps);
    scanned_ += static_cast<std::uint32_t>(scan.steps) + 2;
    if (scan.past_corner || (useful.meets_goal && scan.steps == useful.steps)) {
        tile = tile + Tile{ahead.x * scan.steps, ahead.y * scan.steps};
        cost += static_cast<WalkCost>(scan.steps) * kStraightCost;
        if (cost + goal_->least_cost_from(tile) < limit_) {
            add_node(tile, cost, step);
        }
    }
}

void TileSearch::scan_diagonal(Tile tile, WalkCost cost, std::uint32_t step) {
    while ((open_->steps_from(tile) >> step & 1U) != 0) {
        tile = stepped(tile, step);
        cost += kDiagonalCost;
        if (cost + goal_->least_cost_from(tile) >= limit_) {
            return;
        }
        if (goal_->bounds().contains(tile)) {
            add_node(tile, cost, step);
            return;
        }
        scan_straight(tile, cost, across_part(step));
        scan_straight(tile, cost, down_part(step));
    }
}

std::uint32_t TileSearch::onward_steps(Tile tile, std::uint32_t last_step) const {
    std::uint32_t steps = 1U << last_step;
    if (last_step >= kStraightSteps) {
        return steps | 1U << across_part(last_step) | 1U << down_part(last_step);
    }
    const Tile ahead = kSteps[last_step];
    for (const Tile side : {Tile{ahead.y, ahead.x}, Tile{-ahead.y, -ahead.x}}) {
        if (!open_->has(tile + side - ahead)) {
            steps |= 1U << step_along(side) | 1U << step_along(side + ahead);
        }
    }
    return steps;
}

void TileSearch::trace(Tile end, Tile start, std::vector<Tile>& walk) const {
    walk.push_back(end);
    while (walk.back() != start) {
        const Tile parent = tile_at(nodes_[id_of(walk.back())].parent);
        // Going backwards, the straight part of a jump comes before the diagonal one.
        while (walk.back() != parent) {
            const Tile left = parent - walk.back();
            const std::int32_t longer = std::max(std::abs(left.x), std::abs(left.y));
            walk.push_back(walk.back() + Tile{left.x / longer, left.y / longer});
        }
    }
}

std::uint32_t TileSearch::run(const OpenTiles& open, Tile start, const GoalTiles& goal, Tile middle,
                              WalkCost limit, std::vector<Tile>& walk) {
    walk.clear();
    limit_ = std::min(limit, kHighestLimit);
    if (goal.least_cost_from(start) >= limit_) {
        return 0;
    }
    if (++search_ == 0 || nodes_.empty()) {
        nodes_.assign(std::size_t{kWindowSide} * kWindowSide, {});
        search_ = 1;
    }
    open_ = &open;
    goal_ = &goal;
    window_ = TileRect{middle, middle}.grown(kWindowSide / 2);
    scanned_ = 0;
    frontier_.clear();
    add_node(start, 0, 0);

    std::uint32_t visited = 0;
    while (!frontier_.empty()) {
        origin_ = frontier_.pop();
        const Node node = nodes_[origin_];
        if (node.visited) {
            continue;
        }
        nodes_[origin_].visited = true;
        ++visited;
        const Tile tile = tile_at(origin_);
        if (goal.contains(tile)) {
            trace(tile, start, walk);
            break;
        }
        const std::uint32_t onward = tile == start ? ~0U : onward_steps(tile, node.last_step);
        for (std::uint32_t left = onward & open.steps_from(tile); left != 0; left &= left - 1) {
            const auto step = static_cast<std::uint32_t>(std::countr_zero(left));
            if (step < kStraightSteps) {
                scan_straight(tile, node.cost, step);
            } else {
                scan_diagonal(tile, node.cost, step);
            }
        }
    }
    return visited + scanned_ / kScannedTilesPerNode;
}

} // namespace cohort::engine
