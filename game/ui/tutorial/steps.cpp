#include "game/ui/tutorial/steps.hpp"

#include <algorithm>

#include "game/base/text/text.hpp"
#include "game/ui/hud/common/wording.hpp"

namespace cohort::game::tutorial {
namespace {

using engine::OrderType;

Step lost_cause() {
    return {.prompt = tr("Your village cannot recover from this. Start again."), .hopeless = true};
}

std::size_t workers_who(const LessonContext& context, const auto& test) {
    return std::ranges::count_if(context.view.units, [&](const engine::UnitView& unit) {
        return unit.owner == context.view.seat && is_worker(context.view, unit) && test(unit);
    });
}

std::size_t gatherers(const LessonContext& context, engine::Resource resource) {
    return workers_who(context, [&](const engine::UnitView& unit) {
        const bool gathering =
            unit.order.type == OrderType::Gather || unit.order.type == OrderType::Deliver;
        return gathering && unit.deposit &&
               (*context.view.rules)[unit.deposit].resource == resource;
    });
}

bool no_villagers_left(const LessonContext& context) {
    const auto works = [&](const engine::UnitView& unit) { return is_worker(context.view, unit); };
    return context.units("villager").empty() && std::ranges::none_of(context.view.sheltered, works);
}

/// Asks for the button of the present grid that passes `test`, if there is one.
NextStep press(const LessonContext& context, const char* name, const auto& test) {
    const CommandGrid grid = context.commander.grid(context.view);
    const auto button =
        std::ranges::find_if(grid, [&](const auto& slot) { return slot && test(*slot); });
    if (button == grid.end()) {
        return std::nullopt;
    }
    const auto slot = static_cast<int>(button - grid.begin());
    if (context.keys.chord(KeyAction::Grid + slot) == Chord{}) {
        return Step{.prompt = tr("Click the lit button ({}).", name), .slot = slot};
    }
    return Step{.prompt = tr("Press {}, or click the lit button ({}).",
                             context.key(KeyAction::Grid + slot), name),
                .slot = slot};
}

Step step_back(const LessonContext& context) {
    return {tr("Press {} to step back.", context.key(KeyAction::Cancel))};
}

NextStep select_building(const LessonContext& context, const engine::BuildingView& building) {
    if (context.commander.selection().contains(building.id)) {
        return std::nullopt;
    }
    const engine::Rules& rules = *context.view.rules;
    const char* name = name_of(rules[building.kind]);
    const bool by_key =
        building.kind == rules.start.building && context.keys.chord(KeyAction::Home) != Chord{};
    return Step{by_key ? tr("Click your {}, or press {}.", name, context.key(KeyAction::Home))
                       : tr("Click your {}.", name),
                centre_of(building.area)};
}

NextStep afford(const LessonContext& context, const engine::Command& purchase) {
    const engine::Resources price = price_of(context.view, purchase);
    for (const engine::Resource resource : engine::kResources) {
        const std::int32_t lack = price[resource] - context.view.me.stock[resource];
        if (lack <= 0) {
            continue;
        }
        if (no_villagers_left(context) &&
            purchase.unit_kind == context.view.rules->units.find("villager")) {
            return lost_cause();
        }
        NextStep step = gather(context, resource, 1);
        if (!step) {
            return Step{tr("Wait for {} more {}. More gatherers would be quicker.", lack,
                           name_of(resource)),
                        context.nearest(resource)};
        }
        if (!step->hopeless) {
            step->prompt = tr("You need {} more {}. {}", lack, name_of(resource), step->prompt);
        }
        return step;
    }
    return std::nullopt;
}

/// Leads from a finished building to the button that buys something there.
Step buy_at(const LessonContext& context, const engine::BuildingView& building, const char* name,
            const engine::Command& purchase) {
    if (NextStep step = afford(context, purchase)) {
        return *step;
    }
    if (NextStep step = select_building(context, building)) {
        return *step;
    }
    return press(context, name,
                 [&](const GridButton& button) {
                     return button.command.unit_kind == purchase.unit_kind &&
                            button.command.technology == purchase.technology;
                 })
        .value_or(step_back(context));
}

NextStep have_villager(const LessonContext& context) {
    if (!context.units("villager").empty()) {
        return std::nullopt;
    }
    return train(context, "villager", 1, true);
}

NextStep select_villager(const LessonContext& context) {
    if (NextStep step = have_villager(context)) {
        return step;
    }
    const Selection idle = idle_workers(context.view);
    if (context.selected(context.units("villager")) > 0 || idle.empty()) {
        return select_units(context, "villager", 1);
    }
    return Step{
        tr("Click a villager, or press {} for an idle one.", context.key(KeyAction::IdleVillager)),
        whereabouts(context.view, Selection::of(idle.first()))};
}

NextStep finish(const LessonContext& context, const engine::BuildingView& site, bool wait) {
    const char* name = name_of((*context.view.rules)[site.kind]);
    const auto is_building = [&](const engine::UnitView& unit) {
        return unit.order.target.building == site.id && unit.order.type != OrderType::Idle;
    };
    if (workers_who(context, is_building) > 0) {
        return !wait ? NextStep{}
                     : Step{tr("Wait for the {}: {}% built.", name,
                               std::int64_t{site.progress} * 100 / engine::kComplete)};
    }
    return select_villager(context).value_or(Step{
        tr("Nobody is building the {}. Right-click its foundation.", name), centre_of(site.area)});
}

Step lay_foundation(const LessonContext& context, engine::BuildingKindId id,
                    std::optional<engine::Vec> site) {
    const engine::BuildingKind& kind = (*context.view.rules)[id];
    if (NextStep step =
            afford(context, {.type = engine::CommandType::Build, .building_kind = id})) {
        return *step;
    }
    if (NextStep step = select_villager(context)) {
        return *step;
    }
    if (const auto& aim = context.commander.aim()) {
        return aim->building_kind != id
                   ? step_back(context)
                   : Step{tr("Click on open ground to place the {}.", name_of(kind)), site};
    }
    const auto is_it = [&](const GridButton& button) { return button.command.building_kind == id; };
    if (NextStep step = press(context, name_of(kind), is_it)) {
        return *step;
    }
    const GridButton turner{.press = GridButton::Press::TurnPage, .page = kind.page};
    const auto turns = [&](const GridButton& button) {
        return button.press == turner.press && button.page == turner.page;
    };
    return press(context, order_words(context.view, turner).title.c_str(), turns)
        .value_or(step_back(context));
}

Step build_another_house(const LessonContext& context) {
    if (no_villagers_left(context)) {
        return lost_cause();
    }
    const engine::BuildingKindId house = context.view.rules->buildings.find("house");
    for (const engine::BuildingView& site : context.view.buildings) {
        if (site.owner == context.view.seat && site.kind == house && !site.finished()) {
            return *finish(context, site, true);
        }
    }
    Step step = lay_foundation(context, house, {});
    step.prompt = tr("You need another house. {}", step.prompt);
    return step;
}

} // namespace

std::string key_cap(std::string_view label) {
    std::string cap{kKeyOpens};
    for (const char letter : label) {
        // A line must not break inside it.
        cap += letter == ' ' ? std::string{"\u00a0"} : std::string{letter};
    }
    return cap + kKeyCloses;
}

std::string LessonContext::key(KeyAction action) const {
    const std::string label = chord_label(keys.chord(action));
    for (const auto& [name, arrow] :
         {std::pair{"Left", "←"}, {"Right", "→"}, {"Up", "↑"}, {"Down", "↓"}}) {
        if (label == name) {
            return key_cap(arrow);
        }
    }
    return key_cap(label.empty() ? tr("no key bound") : label);
}

Selection LessonContext::units(std::string_view kind) const {
    const engine::UnitKindId id = view.rules->units.find(kind);
    Selection found;
    for (const engine::UnitView& unit : view.units) {
        if (unit.owner == view.seat && unit.kind == id) {
            found.units.push_back(unit.id);
        }
    }
    return found;
}

std::size_t LessonContext::selected(const Selection& some) const {
    return some.size() - without(some, commander.selection()).size();
}

const engine::BuildingView* LessonContext::building(std::string_view kind) const {
    const engine::BuildingKindId id = view.rules->buildings.find(kind);
    const engine::BuildingView* best = nullptr;
    for (const engine::BuildingView& one : view.buildings) {
        if (one.owner == view.seat && one.kind == id && (!best || one.progress > best->progress)) {
            best = &one;
        }
    }
    return best;
}

std::optional<engine::Vec> LessonContext::nearest(engine::Resource resource) const {
    const engine::BuildingView* centre = building("town_centre");
    const engine::Vec home = centre != nullptr ? centre_of(centre->area) : view.me.home;
    std::optional<engine::Vec> best;
    for (engine::Tile tile{}; tile.y < view.land.height(); ++tile.y) {
        for (tile.x = 0; tile.x < view.land.width(); ++tile.x) {
            const engine::DepositKindId deposit = view.land.deposit(tile);
            if (deposit && (*view.rules)[deposit].resource == resource &&
                (!best ||
                 distance_squared(centre_of(tile), home) < distance_squared(*best, home))) {
                best = centre_of(tile);
            }
        }
    }
    return best;
}

NextStep select_home(const LessonContext& context) {
    const engine::BuildingView* centre = context.building("town_centre");
    return centre != nullptr ? select_building(context, *centre) : lost_cause();
}

NextStep select_units(const LessonContext& context, std::string_view kind, std::size_t count) {
    const Selection all = context.units(kind);
    if (context.selected(all) >= std::min(count, all.size())) {
        return std::nullopt;
    }
    const char* name = name_of((*context.view.rules)[context.view.rules->units.find(kind)]);
    if (count == 1) {
        return Step{tr("Click your {}.", name),
                    whereabouts(context.view, Selection::of(all.first()))};
    }
    return Step{tr("Drag a box round them, or double-click one {}.", name),
                whereabouts(context.view, all)};
}

NextStep train(const LessonContext& context, std::string_view kind, std::size_t count, bool wait) {
    const engine::Rules& rules = *context.view.rules;
    const engine::UnitKindId id = rules.units.find(kind);
    const std::size_t ready = context.units(kind).size();
    if (ready >= count) {
        return std::nullopt;
    }
    for (const engine::UnitView& unit : context.view.sheltered) {
        if (const engine::BuildingView* shelter = context.view.find(unit.inside);
            shelter != nullptr && unit.kind == id) {
            const auto lets_out = [](const GridButton& button) {
                return button.command.type == engine::CommandType::Ungarrison;
            };
            return select_building(context, *shelter)
                .value_or(
                    press(context, tr("Everyone out"), lets_out).value_or(step_back(context)));
        }
    }
    const std::string& school = rules[rules[id].trained_at].id;
    if (NextStep step = build(context, school, true)) {
        return step;
    }
    std::size_t queued = 0;
    for (const engine::BuildingView& building : context.view.buildings) {
        if (building.production.held_up == engine::Refusal::NeedsHousing) {
            return build_another_house(context);
        }
        queued += std::ranges::count(building.production.queue, id, &engine::Job::unit);
    }
    const char* name = name_of(rules[id]);
    if (ready + queued >= count) {
        return !wait ? NextStep{} : Step{tr("Wait for the training: {} of {}.", ready, count)};
    }
    Step step = buy_at(context, *context.building(school), name,
                       {.type = engine::CommandType::Train, .unit_kind = id, .amount = 1});
    if (step.slot) {
        step.prompt = tr("{} {} more to order.", step.prompt, count - ready - queued);
    }
    return step;
}

NextStep gather(const LessonContext& context, engine::Resource resource, std::size_t workers) {
    const std::size_t wanted =
        std::clamp<std::size_t>(context.units("villager").size(), 1, workers);
    if (gatherers(context, resource) >= wanted) {
        return std::nullopt;
    }
    const auto could_go = [&](const engine::UnitView& unit) {
        return context.commander.selection().contains(unit.id) &&
               !(unit.deposit && (*context.view.rules)[unit.deposit].resource == resource &&
                 !unit.idle);
    };
    if (workers_who(context, could_go) == 0) {
        return select_villager(context).value_or(Step{tr("Select another villager.")});
    }
    const std::optional<engine::Vec> place = context.nearest(resource);
    if (!place) {
        return Step{
            tr("No {} is in sight. Explore for more, or skip this lesson.", name_of(resource))};
    }
    const engine::DepositKind& deposit =
        (*context.view.rules)[context.view.land.deposit(tile_of(*place))];
    return Step{tr("Right-click the {}.", name_of(deposit)), place};
}

NextStep build(const LessonContext& context, std::string_view kind, bool wait,
               std::optional<engine::Vec> site) {
    const engine::BuildingKindId id = context.view.rules->buildings.find(kind);
    const engine::BuildingView* building = context.building(kind);
    if (building != nullptr && building->finished()) {
        return std::nullopt;
    }
    // Every other need leads back to the town centre, so there the search has to end.
    if (id == context.view.rules->start.building) {
        return lost_cause();
    }
    return building != nullptr ? finish(context, *building, wait)
                               : lay_foundation(context, id, site);
}

NextStep research(const LessonContext& context, std::string_view technology) {
    const engine::Rules& rules = *context.view.rules;
    const engine::TechnologyId id = rules.technologies.find(technology);
    const engine::Refusal refusal = context.view.check(id);
    if (refusal == engine::Refusal::Researching || refusal == engine::Refusal::Researched) {
        return std::nullopt;
    }
    const std::string& school = rules[rules[id].researched_at].id;
    if (NextStep step = build(context, school, true)) {
        return step;
    }
    return buy_at(context, *context.building(school), name_of(rules[id]),
                  {.type = engine::CommandType::Research, .technology = id});
}

Step aim_order(const LessonContext& context, engine::CommandType order, engine::Vec place) {
    if (const auto& aim = context.commander.aim()) {
        return aim->type == order ? Step{tr("Click where the arrow points."), place}
                                  : step_back(context);
    }
    const GridButton wanted{.press = GridButton::Press::Aim, .command = {.type = order}};
    return press(context, order_words(context.view, wanted).title.c_str(),
                 [&](const GridButton& button) { return button.command.type == order; })
        .value_or(step_back(context));
}

} // namespace cohort::game::tutorial
