#include "game/ui/input/placement.hpp"

#include <algorithm>

#include "engine/commands/command.hpp"

namespace cohort::game {

engine::Tile corner_under(const engine::BuildingKind& kind, engine::Vec point) {
    const engine::Fixed back = engine::kHalfTile * (kind.size_tiles - 1);
    return engine::tile_of(point - engine::Vec{back, back});
}

std::vector<Plot> plan_plots(const engine::View& view, engine::BuildingKindId kind,
                             engine::Vec point, std::optional<engine::Vec> dragged_to) {
    const engine::BuildingKind& building = (*view.rules)[kind];
    std::vector<engine::Tile> corners{corner_under(building, dragged_to.value_or(point))};
    if (building.wall) {
        corners = engine::wall_tiles(corner_under(building, point), corners.front());
    }
    const engine::Resources& price = view.stats(view.seat)[kind].cost;
    engine::Resources left = view.me.stock;
    std::vector<Plot> plots;
    for (const engine::Tile corner : corners) {
        engine::Refusal refusal = view.check_site(kind, corner);
        if (refusal == engine::Refusal::None) {
            refusal = left.covers(price) ? refusal : engine::Refusal::NeedsResources;
            left -= price;
        }
        plots.push_back({kind, corner, refusal});
    }
    return plots;
}

engine::Refusal verdict_on(const std::vector<Plot>& plots) {
    return std::ranges::min(plots, {}, &Plot::refusal).refusal;
}

} // namespace cohort::game
