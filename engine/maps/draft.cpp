#include "engine/maps/draft.hpp"

#include <vector>

namespace cohort::engine {
namespace {

constexpr std::int32_t kFrayWavelength = 7;

} // namespace

MapDraft::MapDraft(const MatchSetup& setup, std::uint64_t seed)
    : random{seed}, layout{lay_out(setup, random)}, plots{layout.side}, home_distance{layout.side},
      fray{make_noise(layout.side, kFrayWavelength, 2, random)} {
    bounds().each([&](Tile tile) {
        home_distance[tile] = distance(centre_of(tile), centre_of(layout.nearest_start(tile).tile));
    });
}

// Breadth first, visiting a tile again in the rare case that a way of more steps is cheaper.
TileField<WalkCost> MapDraft::walk_costs(Tile from, WalkCost limit) const {
    TileField<WalkCost> costs{layout.side, kOutOfReach};
    const auto open = [&](Tile tile) { return bounds().contains(tile) && plots[tile].walkable(); };
    costs[from] = 0;
    std::vector<Tile> queue{from};
    for (std::size_t head = 0; head < queue.size(); ++head) {
        const Tile tile = queue[head];
        for (std::uint32_t step = 0; step < kSteps.size(); ++step) {
            const Tile next = stepped(tile, step);
            const WalkCost cost =
                costs[tile] + (step < kStraightSteps ? kStraightCost : kDiagonalCost);
            if (cost <= limit && open(next) && cost < costs[next] && open({next.x, tile.y}) &&
                open({tile.x, next.y})) {
                costs[next] = cost;
                queue.push_back(next);
            }
        }
    }
    return costs;
}

} // namespace cohort::engine
