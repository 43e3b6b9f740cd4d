#include "engine/paths/tile_search.hpp"

#include <bit>

namespace cohort::engine {
namespace {

constexpr std::uint32_t kWindowSide = 128;
constexpr std::uint32_t kWindowTiles = kWindowSide * kWindowSide;

} // namespace

std::uint32_t TileSearch::id_of(Tile tile) const {
    return static_cast<std::uint32_t>(tile.y - corner_.y) * kWindowSide +
           static_cast<std::uint32_t>(tile.x - corner_.x);
}

inline void TileSearch::reach(Tile tile, WalkCost cost, std::uint32_t step_back,
                              const GoalTiles& goal) {
    if (static_cast<std::uint32_t>((tile.x - corner_.x) | (tile.y - corner_.y)) >= kWindowSide) {
        return;
    }
    Node& node = nodes_[id_of(tile)];
    if (node.search == search_ && cost >= node.cost) {
        return;
    }
    const WalkCost left = goal.least_cost_from(tile);
    if (cost + left < limit_) {
        node = {.search = search_,
                .step_back = static_cast<std::uint8_t>(step_back),
                .cost = static_cast<std::uint16_t>(cost)};
        // Of equally promising tiles, the one nearest the goal comes first.
        frontier_.push((cost + left) << 16U | left, id_of(tile));
    }
}

std::uint32_t TileSearch::run(const OpenTiles& open, Tile start, const GoalTiles& goal,
                              WalkCost limit, std::vector<Tile>& walk) {
    if (++search_ == 0 || nodes_.empty()) {
        nodes_.assign(kWindowTiles, {});
        search_ = 1;
    }
    constexpr std::int32_t kHalfWindow = kWindowSide / 2;
    corner_ = {start.x - kHalfWindow, start.y - kHalfWindow};
    limit_ = std::min(limit, kAnyCost);
    frontier_.clear();
    walk.clear();
    reach(start, 0, 0, goal);

    std::uint32_t visited = 0;
    while (!frontier_.empty()) {
        const std::uint32_t id = frontier_.pop();
        if (nodes_[id].visited) {
            continue;
        }
        nodes_[id].visited = true;
        ++visited;
        const Tile tile{corner_.x + static_cast<std::int32_t>(id % kWindowSide),
                        corner_.y + static_cast<std::int32_t>(id / kWindowSide)};
        if (goal.contains(tile)) {
            walk.push_back(tile);
            while (walk.back() != start) {
                walk.push_back(stepped(walk.back(), nodes_[id_of(walk.back())].step_back));
            }
            break;
        }
        const WalkCost cost = nodes_[id].cost;
        for (std::uint32_t left = open.steps_from(tile); left != 0; left &= left - 1) {
            const auto step = static_cast<std::uint32_t>(std::countr_zero(left));
            reach(stepped(tile, step),
                  cost + (step < kStraightSteps ? kStraightCost : kDiagonalCost), step ^ 1U, goal);
        }
    }
    return visited;
}

} // namespace cohort::engine
