#include "engine/paths/portal_search.hpp"

#include "engine/core/assert.hpp"

#include <algorithm>
#include <array>

namespace cohort::engine {
namespace {

/// Overrating the distance left by three sixteenths spares the many equally good ways over open
/// ground.
constexpr WalkCost overrated(WalkCost cost) {
    return cost + cost * 3 / 16;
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
            cross(sector_of(start), std::array{Sector::Link{portal, 0}}, cost, kNoNode, goal);
        }
    }
    std::uint32_t visited = 0;
    while (!frontier_.empty() && frontier_.least_cost() < finish_.cost) {
        if (const std::uint32_t id = frontier_.pop(); nodes_[id].cost() != 0) {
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
    if (nodes_.size() < count || --search_ == 0) {
        nodes_.assign(count, {});
        search_ = kFirstSearch;
    }
    frontier_.clear();
    finish_ = {};
}

// An edge is numbered after the sector to its east or south. Low ranks are by far the commonest, so
// numbering by rank first keeps the nodes in use close together.
void PortalSearch::cross(Tile sector, std::span<const Sector::Link> links, WalkCost cost,
                         std::uint32_t parent, const GoalTiles& goal) {
    const std::uint32_t west = 2 * (static_cast<std::uint32_t>(sector.y) * sector_columns_ +
                                    static_cast<std::uint32_t>(sector.x));
    const std::array edges{west, west + 2, west + 1, west + 1 + 2 * sector_columns_};
    const auto id_of = [&](Portal portal) {
        return portal.rank * sector_edges_ + edges[portal.side];
    };
    const std::uint64_t base = std::uint64_t{search_} << 32U | (cost + kStraightCost);

    // Few links improve on what is known, and which ones is hard to predict, so they are picked out
    // without branching.
    std::array<Sector::Link, kMostPortals> better;
    std::size_t count = 0;
    for (const Sector::Link link : links) {
        better[count] = link;
        count += static_cast<std::size_t>(base + link.cost < nodes_[id_of(link.to)].best);
    }
    for (const auto [portal, link_cost] : std::span{better}.first(count)) {
        const Tile beyond = stepped(tile_in(sector, portal.cell), portal.side);
        Node& node = nodes_[id_of(portal)];
        node = {.best = base + link_cost,
                .parent = parent,
                .sector_x = static_cast<std::uint8_t>(sector_of(beyond).x),
                .sector_y = static_cast<std::uint8_t>(sector_of(beyond).y),
                .side = static_cast<std::uint8_t>(portal.side ^ 1U),
                .rank = portal.rank};
        frontier_.push(node.cost() + overrated(goal.least_cost_from(beyond)), id_of(portal));
    }
}

// The sector behind the portal needs no look: the parent reaches all of it at least as cheaply.
void PortalSearch::visit(const PathLayer& layer, std::uint32_t id, const GoalTiles& goal) {
    const Node node = nodes_[id];
    nodes_[id].best -= node.cost();
    const Tile at{node.sector_x, node.sector_y};
    const Sector& sector = layer.sector(at);
    const std::uint32_t portal = sector.portal_index(node.side, node.rank);
    goal.visit_in(at, [&](Tile tile) {
        if (sector.region(cell_of(tile)) == sector.portals()[portal].region) {
            const WalkCost cost = node.cost() + sector.cost_to(portal, cell_of(tile));
            if (cost < finish_.cost) {
                finish_ = {cost, id, tile};
            }
        }
    });
    cross(at, sector.links_from(portal), node.cost(), id, goal);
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
