#include "engine/view/waiting_orders.hpp"

#include "engine/commands/apply.hpp"
#include "engine/state/world.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace cohort::engine {
namespace {

/// Whether a command is tried out on a copy of the world, to see what it buys or changes.
bool is_tried_out(const Command& command) {
    using enum CommandType;
    switch (command.type) {
    case Build:
    case Ungarrison:
    case SetStance:
    case Delete:
    case Train:
    case Research:
    case Cancel:
    case CancelJob:
    case Repeat:
    case SetRally:
    case RingBell:
    case AllClear:
    case Buy:
    case Sell:
    case Tribute:
        return true;
    default:
        return false;
    }
}

std::optional<OrderType> order_asked_by(CommandType type) {
    switch (type) {
    case CommandType::Move:
        return OrderType::Move;
    case CommandType::AttackMove:
        return OrderType::AttackMove;
    case CommandType::Patrol:
        return OrderType::Patrol;
    case CommandType::Attack:
        return OrderType::Attack;
    case CommandType::Heal:
        return OrderType::Heal;
    case CommandType::Gather:
        return OrderType::Gather;
    case CommandType::Deliver:
        return OrderType::Deliver;
    case CommandType::Build:
        return OrderType::Build;
    case CommandType::Repair:
        return OrderType::Repair;
    case CommandType::Garrison:
        return OrderType::Garrison;
    case CommandType::Stop:
        return OrderType::Idle;
    default:
        return std::nullopt;
    }
}

/// Takes the command at its word: how it would turn out may depend on what the fog hides.
void show_unit_orders(View& view, const Command& command) {
    const std::optional<OrderType> type = order_asked_by(command.type);
    if (!type) {
        return;
    }
    for (const UnitId id : command.units) {
        const auto unit = std::ranges::lower_bound(view.units, id, {}, &UnitView::id);
        if (unit != view.units.end() && unit->id == id && unit->owner == view.seat &&
            (!command.queued || type == OrderType::Idle || unit->order.type == OrderType::Idle)) {
            unit->order = {*type, command.point, command.target};
            unit->queued.clear();
            unit->idle = type == OrderType::Idle;
        }
    }
}

void show_ordered_buildings(View& view, const World& world, const World& ordered) {
    for (BuildingView& shown : view.buildings) {
        if (view.is_ally(shown.owner)) {
            const Building* building = ordered.buildings.find(shown.id);
            shown.production = building != nullptr ? building->production : Production{};
            shown.garrison = building != nullptr ? building->garrison : std::vector<UnitId>{};
        }
    }
    for (const Building& building : ordered.buildings) {
        if (!world.buildings.contains(building.id)) {
            view.ordered_sites.push_back({building.kind, building.area});
        }
    }
}

} // namespace

void show_waiting_orders(View& view, const World& world, std::vector<Command> waiting) {
    view.waiting = std::move(waiting);
    for (const Command& command : view.waiting) {
        show_unit_orders(view, command);
    }
    if (std::ranges::none_of(view.waiting, is_tried_out)) {
        return;
    }
    World ordered = world;
    Events untold;
    for (const Command& command : view.waiting) {
        if (is_tried_out(command)) {
            apply_command(ordered, command, untold);
        }
    }
    view.me = ordered.players[view.seat];
    view.seats[view.seat].player = view.me;
    view.market_prices = ordered.course.market_prices;
    show_ordered_buildings(view, world, ordered);
    for (UnitView& shown : view.units) {
        if (shown.owner == view.seat && ordered.units.contains(shown.id)) {
            shown.stance = ordered.combat[shown.id].stance;
        }
    }
}

} // namespace cohort::engine
