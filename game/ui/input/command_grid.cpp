#include "game/ui/input/command_grid.hpp"

#include <algorithm>

#include "game/ui/input/context.hpp"

namespace cohort::game {
namespace {

using engine::BuildPage;
using engine::Refusal;
using Type = engine::CommandType;
using Press = GridButton::Press;

constexpr std::size_t slot_at(char key) {
    return engine::kSlotKeys.find(key);
}

/// Two things of modded rules may ask for one slot: the second takes the first that is free.
void place_button(CommandGrid& grid, std::size_t slot, const GridButton& button) {
    const auto free = grid.at(slot) ? std::ranges::find_if(grid, std::logical_not{})
                                    : grid.begin() + static_cast<std::ptrdiff_t>(slot);
    if (free != grid.end()) {
        *free = button;
    }
}

GridButton aimed(Type type) {
    return {.press = Press::Aim, .command = {.type = type}};
}

GridButton page_turner(BuildPage page) {
    return {.press = Press::TurnPage, .page = page};
}

CommandGrid building_page(const engine::View& view, BuildPage page) {
    CommandGrid grid;
    grid[slot_at('B')] = page_turner(BuildPage::None);
    for (const engine::BuildingKind& kind : view.rules->buildings) {
        const engine::BuildingKindId id = view.rules->buildings.id_of(kind);
        if (kind.page == page && view.check(id) != Refusal::Unavailable) {
            place_button(grid, kind.slot,
                         {.press = Press::Aim,
                          .command = {.type = Type::Build, .building_kind = id},
                          .refusal = view.check(id)});
        }
    }
    return grid;
}

CommandGrid unit_orders(const engine::View& view, const Selection& selection) {
    const auto count = [&](const auto& test) {
        return std::ranges::count_if(selection.units, [&](engine::UnitId id) {
            return view.find(id) != nullptr && test(*view.find(id));
        });
    };
    const auto stats = [&](const engine::UnitView& unit) -> const engine::Stats& {
        return view.stats(unit.owner)[unit.kind];
    };
    const auto workers = count([&](const auto& unit) { return is_worker(view, unit); });
    const auto fights = [&](const auto& unit) {
        return stats(unit).armed() && !is_worker(view, unit);
    };

    CommandGrid grid;
    grid[slot_at('T')] = aimed(Type::Garrison);
    grid[slot_at('G')] = GridButton{.command = {.type = Type::Stop}};
    if (workers == std::ssize(selection.units)) {
        grid[slot_at('Q')] = page_turner(BuildPage::Economy);
        grid[slot_at('W')] = page_turner(BuildPage::Military);
        grid[slot_at('E')] = aimed(Type::Repair);
        grid[slot_at('R')] = aimed(Type::Attack);
        return grid;
    }
    grid[slot_at('Q')] = aimed(Type::Patrol);
    grid[slot_at('W')] = aimed(Type::Move);
    grid[slot_at('R')] = aimed(Type::AttackMove);
    if (const auto fighters = count(fights); fighters > 0) {
        grid[slot_at('E')] = aimed(Type::Attack);
        for (std::size_t n = 0; n < static_cast<std::size_t>(engine::Stance::Count); ++n) {
            const auto stance = static_cast<engine::Stance>(n);
            grid.at(slot_at('A') + n) =
                GridButton{.command = {.type = Type::SetStance, .stance = stance},
                           .active = count([&](const auto& u) {
                                         return fights(u) && u.stance == stance;
                                     }) == fighters};
        }
    }
    if (workers > 0) {
        grid[slot_at('Z')] = page_turner(BuildPage::Economy);
        grid[slot_at('X')] = page_turner(BuildPage::Military);
    }
    if (count([&](const auto& unit) { return stats(unit).heal_per_minute > 0; }) > 0) {
        grid[slot_at('C')] = aimed(Type::Heal);
    }
    return grid;
}

using Workshops = std::vector<const engine::BuildingView*>;

void offer_units(CommandGrid& grid, const engine::View& view, const Workshops& buildings) {
    for (const engine::UnitKind& kind : view.rules->units) {
        const engine::UnitKindId id = view.rules->units.id_of(kind);
        if (kind.trained_at != buildings.front()->kind || view.check(id) == Refusal::Unavailable) {
            continue;
        }
        GridButton button{.command = {.type = Type::Train, .unit_kind = id},
                          .refusal = view.check(id)};
        for (const engine::BuildingView* building : buildings) {
            button.queued += static_cast<int>(
                std::ranges::count(building->production.queue, id, &engine::Job::unit));
            button.active = button.active || building->production.repeat == id;
        }
        place_button(grid, kind.slot, button);
    }
}

void offer_technologies(CommandGrid& grid, const engine::View& view, engine::BuildingKindId at) {
    std::array<bool, kGridSlots> line_shown{};
    for (const engine::Technology& technology : view.rules->technologies) {
        const engine::TechnologyId id = view.rules->technologies.id_of(technology);
        const Refusal refusal = view.check(id);
        if (technology.researched_at == at && refusal != Refusal::Unavailable &&
            refusal != Refusal::Researched &&
            !std::exchange(line_shown.at(technology.slot), true)) {
            place_button(
                grid, technology.slot,
                {.command = {.type = Type::Research, .technology = id}, .refusal = refusal});
        }
    }
}

void offer_trade(CommandGrid& grid, const engine::View& view) {
    std::size_t column = 0;
    for (const engine::Resource resource : engine::kResources) {
        if (resource == engine::Resource::Gold) {
            continue;
        }
        const auto unless = [](bool affordable) {
            return affordable ? Refusal::None : Refusal::NeedsResources;
        };
        const std::int32_t price = buying_price(view.market_prices, view.me, resource);
        place_button(grid, slot_at('A') + column,
                     {.command = {.type = Type::Buy, .resource = resource},
                      .refusal = unless(view.me.stock[engine::Resource::Gold] >= price)});
        place_button(grid, slot_at('Z') + column,
                     {.command = {.type = Type::Sell, .resource = resource},
                      .refusal = unless(view.me.stock[resource] >= view.rules->market.lot)});
        ++column;
    }
    place_button(grid, slot_at('T'), {.command = {.type = Type::Tribute}});
}

CommandGrid building_orders(const engine::View& view, const Selection& selection) {
    Workshops buildings;
    int sheltered = 0;
    for (const engine::BuildingId id : alike(view, selection.first(), selection).buildings) {
        if (const engine::BuildingView* building = view.find(id); building->finished()) {
            buildings.push_back(building);
            sheltered += static_cast<int>(building->garrison.size());
        }
    }
    CommandGrid grid;
    if (has_rally(view, *view.find(selection.first().building))) {
        grid[slot_at('T')] = aimed(Type::SetRally);
    }
    if (buildings.empty()) {
        return grid;
    }
    const engine::BuildingKind& kind = (*view.rules)[buildings.front()->kind];
    if (sheltered > 0) {
        grid[slot_at('G')] = GridButton{.command = {.type = Type::Ungarrison}, .queued = sheltered};
    }
    if (kind.bell) {
        grid[slot_at('B')] =
            GridButton{.command = {.type = view.me.bell_rung ? Type::AllClear : Type::RingBell},
                       .active = view.me.bell_rung};
    }
    offer_units(grid, view, buildings);
    offer_technologies(grid, view, buildings.front()->kind);
    if (kind.market) {
        offer_trade(grid, view);
    }
    return grid;
}

} // namespace

CommandGrid command_grid(const engine::View& view, const Selection& selection, BuildPage page) {
    if (!obeys(view, selection)) {
        return {};
    }
    if (selection.units.empty()) {
        return building_orders(view, selection);
    }
    return page == BuildPage::None ? unit_orders(view, selection) : building_page(view, page);
}

} // namespace cohort::game
