#include "engine/view/view.hpp"

#include "engine/state/placement.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

template <class Entity, class Id>
const Entity* find_sorted(const std::vector<Entity>& entities, Id id) {
    const auto found = std::ranges::lower_bound(entities, id, {}, &Entity::id);
    return found != entities.end() && found->id == id ? &*found : nullptr;
}

} // namespace

const UnitView* View::find(UnitId id) const {
    const UnitView* outside = find_sorted(units, id);
    return outside != nullptr ? outside : find_sorted(sheltered, id);
}

const BuildingView* View::find(BuildingId id) const {
    return find_sorted(buildings, id);
}

const BuildingView* View::building_at(Tile tile) const {
    const auto found = std::ranges::find_if(
        buildings, [&](const BuildingView& building) { return building.area.contains(tile); });
    return found != buildings.end() ? &*found : nullptr;
}

Refusal View::check_site(BuildingKindId kind, Tile corner) const {
    if (!rules->buildings.contains(kind)) {
        return Refusal::Unavailable;
    }
    const BuildingKind& wanted = (*rules)[kind];
    if (!land.contains(corner) ||
        !land.bounds().contains(TileRect::square(corner, wanted.size_tiles))) {
        return Refusal::OffMap;
    }
    const TileRect area = TileRect::square(corner, wanted.size_tiles);
    const Refusal refusal = check_plots(
        *rules, area, [&](Tile tile) { return KnownPlot{land.ground(tile), land.deposit(tile)}; });
    if (refusal != Refusal::None) {
        return refusal;
    }
    if (std::ranges::any_of(buildings, [&](const BuildingView& other) {
            return other.area.overlaps(area) &&
                   !(other.owner == seat && replaces(wanted, (*rules)[other.kind]));
        })) {
        return Refusal::BuildingInTheWay;
    }
    // Ordering the same building on the same spot again only sends more builders.
    if (std::ranges::any_of(ordered_sites, [&](const OrderedSite& site) {
            return site.area.overlaps(area) && !replaces(wanted, (*rules)[site.kind]) &&
                   !(site.kind == kind && site.area.low == corner);
        })) {
        return Refusal::BuildingInTheWay;
    }
    const bool contested = std::ranges::any_of(units, [&](const UnitView& unit) {
        return area.contains(tile_of(unit.position)) && is_enemy(unit.owner);
    });
    return contested ? Refusal::EnemyInTheWay : Refusal::None;
}

} // namespace cohort::engine
