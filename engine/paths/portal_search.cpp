#include "engine/paths/portal_search.hpp"

#include "engine/core/assert.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// Overrating the distance left by a sixteenth spares the many equally good ways over open ground.
constexpr WalkCost overrated(WalkCost cost) {
    return cost + cost / 16;
}

} // namespace

std::uint32_t PortalSearch::run(const PathLayer& layer, Tile start, const GoalTiles& goal,
                                std::vector<Tile>& walk) {
    begin(layer);
    const Sector& home = layer.sector(sector_of(start));
    for (const Portal& portal : home.portals()) {
        if (portal.region == home.region(cell_of(start))) {
            const WalkCost cost =
                home.cost_to(home.portal_index(portal.side, portal.rank), cell_of(start));
            cross(sector_of(start), portal, cost, kNoNode, goal);
        }
    }
    std::uint32_t visited = 0;
    while (!frontier_.empty() && frontier_.least_cost() < finish_.cost) {
        if (const std::uint32_t id = frontier_.pop(); nodes_[id].cost != 0) {
            visit(layer, id, goal);
            ++visited;
        }
    }
    trace(layer, start, walk);
    return visited;
}

void PortalSearch::begin(const PathLayer& layer) {
    sector_columns_ = static_cast<std::uint32_t>(layer.sector_columns());
    sector_edges_ = static_cast<std::uint32_t>(2 * layer.sector_count());
    const std::size_t count = std::size_t{sector_edges_} * kMostPortalsPerSide;
    if (++search_ == 0 || nodes_.size() < count) {
        nodes_.assign(count, {});
        search_ = 1;
    }
    frontier_.clear();
    finish_ = {};
}

inline void PortalSearch::cross(Tile sector, Portal portal, WalkCost cost, std::uint32_t parent,
                                const GoalTiles& goal) {
    const Tile beyond = stepped(tile_in(sector, portal.cell), portal.side);
    // An edge is numbered after the sector to its east or south. Low ranks are by far the
    // commonest, so numbering by rank first keeps the nodes in use close together.
    const auto column = static_cast<std::uint32_t>(std::max(sector.x, sector_of(beyond).x));
    const auto row = static_cast<std::uint32_t>(std::max(sector.y, sector_of(beyond).y));
    const std::uint32_t id =
        portal.rank * sector_edges_ + 2 * (row * sector_columns_ + column) + portal.side / 2;
    cost += kStraightCost;
    Node& node = nodes_[id];
    if (cost >= (node.search == search_ ? node.cost : ~WalkCost{})) {
        return;
    }
    node = {.search = search_,
            .cost = cost,
            .parent = parent,
            .x = static_cast<std::uint16_t>(beyond.x),
            .side = static_cast<std::uint16_t>(portal.side ^ 1U),
            .rank = portal.rank,
            .y = static_cast<std::uint16_t>(beyond.y)};
    frontier_.push(cost + overrated(goal.least_cost_from(beyond)), id);
}

// The sector behind the portal needs no look: the parent reaches all of it at least as cheaply.
void PortalSearch::visit(const PathLayer& layer, std::uint32_t id, const GoalTiles& goal) {
    const Node node = nodes_[id];
    nodes_[id].cost = 0;
    const Tile entry{node.x, node.y};
    const Sector& sector = layer.sector(sector_of(entry));
    const std::uint32_t portal = sector.portal_index(node.side, node.rank);
    goal.visit_in(sector_of(entry), [&](Tile tile) {
        if (sector.region(cell_of(tile)) == sector.region(cell_of(entry))) {
            const WalkCost cost = node.cost + sector.cost_to(portal, cell_of(tile));
            if (cost < finish_.cost) {
                finish_ = {cost, id, tile};
            }
        }
    });
    for (const Sector::Link& link : sector.links_from(portal)) {
        cross(sector_of(entry), link.to, node.cost + link.cost, id, goal);
    }
}

void PortalSearch::trace(const PathLayer& layer, Tile start, std::vector<Tile>& walk) const {
    COHORT_ASSERT(finish_.node != kNoNode);
    walk.clear();
    Tile tile = finish_.tile;
    const Node* node = nullptr;
    for (std::uint32_t id = finish_.node; id != kNoNode; id = node->parent) {
        node = &nodes_[id];
        const Sector& sector = layer.sector(sector_of(tile));
        sector.walk_to(sector.portal_index(node->side, node->rank), tile, walk);
        tile = stepped(walk.back(), node->side);
    }
    // Sectors know only the ways to their portals, so the last part is walked the other way.
    const auto last_part = static_cast<std::ptrdiff_t>(walk.size());
    const Sector& home = layer.sector(sector_of(start));
    home.walk_to(home.portal_index(node->side ^ 1U, node->rank), start, walk);
    std::reverse(walk.begin() + last_part, walk.end());
}

} // namespace cohort::engine
