#include "game/ui/input/selection.hpp"

#include <algorithm>

namespace cohort::game {
namespace {

template <class Id>
void add_missing(std::vector<Id>& ids, const std::vector<Id>& more) {
    ids.insert(ids.end(), more.begin(), more.end());
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

template <class Id>
void remove_listed(std::vector<Id>& ids, std::vector<Id> fewer) {
    std::ranges::sort(fewer);
    std::erase_if(ids, [&](Id id) { return std::ranges::binary_search(fewer, id); });
}

/// The ids whose entity is known and passes `test`.
template <class Id>
std::vector<Id> passing(const engine::View& view, std::vector<Id> ids, const auto& test) {
    std::erase_if(ids, [&](Id id) { return view.find(id) == nullptr || !test(*view.find(id)); });
    return ids;
}

Selection own_units(const engine::View& view, const auto& test) {
    Selection found;
    for (const engine::UnitView& unit : view.units) {
        if (unit.owner == view.seat && unit.owner != engine::kNature && test(unit)) {
            found.units.push_back(unit.id);
        }
    }
    return found;
}

template <class Id>
Id after(const std::vector<Id>& sorted, Id present) {
    const auto next = std::ranges::upper_bound(sorted, present);
    return next != sorted.end() ? *next : sorted.front();
}

} // namespace

Selection Selection::of(engine::Target target) {
    if (target.unit) {
        return {.units = {target.unit}};
    }
    return target.building ? Selection{.buildings = {target.building}} : Selection{};
}

bool Selection::contains(engine::Target target) const {
    return std::ranges::count(units, target.unit) + std::ranges::count(buildings, target.building) >
           0;
}

engine::Target Selection::first() const {
    if (!units.empty()) {
        return units.front();
    }
    return buildings.empty() ? engine::Target{} : buildings.front();
}

engine::Seat owner_of(const engine::View& view, engine::Target target) {
    if (const engine::UnitView* unit = view.find(target.unit)) {
        return unit->owner;
    }
    const engine::BuildingView* building = view.find(target.building);
    return building != nullptr ? building->owner : engine::kNature;
}

bool obeys(const engine::View& view, const Selection& selection) {
    return view.seat != engine::kNature && view.me.playing() && !view.outcome.over() &&
           owner_of(view, selection.first()) == view.seat;
}

bool is_worker(const engine::View& view, const engine::UnitView& unit) {
    return view.stats(unit.owner)[unit.kind].work_percent > 0;
}

void forget_the_lost(const engine::View& view, Selection& selection) {
    selection.units = passing(view, std::move(selection.units), [](const auto&) { return true; });
    selection.buildings =
        passing(view, std::move(selection.buildings), [](const auto&) { return true; });
    if (selection.deposit && !view.land.deposit(*selection.deposit)) {
        selection.deposit.reset();
    }
}

Selection joined(const engine::View& view, const Selection& selection, const Selection& more) {
    if (more.empty()) {
        return selection;
    }
    if (more.deposit || !selection.first() || selection.units.empty() != more.units.empty() ||
        owner_of(view, selection.first()) != owner_of(view, more.first())) {
        return more;
    }
    Selection both = selection;
    add_missing(both.units, more.units);
    add_missing(both.buildings, more.buildings);
    return both;
}

Selection without(Selection selection, const Selection& fewer) {
    remove_listed(selection.units, fewer.units);
    remove_listed(selection.buildings, fewer.buildings);
    return selection;
}

Selection boxed(const engine::View& view, const Selection& caught) {
    const auto own = [&](const auto& thing) {
        return thing.owner == view.seat && thing.owner != engine::kNature;
    };
    const std::vector<engine::UnitId> units = passing(view, caught.units, own);
    if (!units.empty()) {
        const auto fighters =
            passing(view, units, [&](const auto& u) { return !is_worker(view, u); });
        return {.units = fighters.empty() ? units : fighters};
    }
    if (const auto buildings = passing(view, caught.buildings, own); !buildings.empty()) {
        return alike(view, buildings.front(), caught);
    }
    return Selection::of(caught.first());
}

Selection alike(const engine::View& view, engine::Target example, const Selection& among) {
    const auto like = [](const auto* model) {
        return [model](const auto& other) {
            return other.kind == model->kind && other.owner == model->owner;
        };
    };
    if (const engine::UnitView* unit = view.find(example.unit)) {
        return {.units = passing(view, among.units, like(unit))};
    }
    if (const engine::BuildingView* building = view.find(example.building)) {
        return {.buildings = passing(view, among.buildings, like(building))};
    }
    return {};
}

std::optional<engine::Vec> whereabouts(const engine::View& view, const Selection& selection) {
    std::vector<engine::Vec> places;
    for (const engine::UnitId id : selection.units) {
        if (const engine::UnitView* unit = view.find(id)) {
            places.push_back(unit->position);
        }
    }
    for (const engine::BuildingId id : selection.buildings) {
        if (const engine::BuildingView* building = view.find(id)) {
            places.push_back(engine::centre_of(building->area));
        }
    }
    if (places.empty()) {
        return selection.deposit ? std::optional{engine::centre_of(*selection.deposit)}
                                 : std::nullopt;
    }
    // The mean of a scattered group may be empty ground, so take the member nearest the median.
    const auto median = [&](engine::Fixed engine::Vec::* axis) {
        const auto middle = places.begin() + std::ssize(places) / 2;
        std::ranges::nth_element(places, middle, {}, axis);
        return (*middle).*axis;
    };
    const engine::Vec centre{median(&engine::Vec::x), median(&engine::Vec::y)};
    return std::ranges::min(places, {}, [&](engine::Vec p) { return distance_squared(p, centre); });
}

Selection idle_workers(const engine::View& view) {
    return own_units(view, [&](const auto& unit) { return unit.idle && is_worker(view, unit); });
}

Selection soldiers(const engine::View& view, bool only_idle) {
    return own_units(view, [&](const engine::UnitView& unit) {
        return !is_worker(view, unit) && unit.kind != view.rules->victory.king &&
               (unit.idle || !only_idle);
    });
}

Selection buildings_of(const engine::View& view, engine::BuildingKindId kind) {
    Selection found;
    for (const engine::BuildingView& building : view.buildings) {
        if (building.owner == view.seat && building.kind == kind && building.finished()) {
            found.buildings.push_back(building.id);
        }
    }
    return found;
}

Selection next_of(const Selection& among, engine::Target present) {
    if (!among.units.empty()) {
        return Selection::of(after(among.units, present.unit));
    }
    return among.buildings.empty() ? Selection{}
                                   : Selection::of(after(among.buildings, present.building));
}

} // namespace cohort::game
