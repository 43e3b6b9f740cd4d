#include "engine/commands/apply.hpp"

#include "engine/combat/deaths.hpp"
#include "engine/commands/building_commands.hpp"
#include "engine/commands/unit_commands.hpp"
#include "engine/economy/construction.hpp"
#include "engine/economy/garrison.hpp"
#include "engine/economy/market.hpp"
#include "engine/state/stock.hpp"
#include "engine/state/world.hpp"
#include "engine/victory/victory.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// Those of `ids` that live and belong to `seat`: each once, in order.
template <class Entity>
std::vector<Handle<Entity>> owned(const Pool<Entity>& pool, std::vector<Handle<Entity>> ids,
                                  Seat seat) {
    std::erase_if(ids,
                  [&](Handle<Entity> id) { return !pool.contains(id) || pool[id].owner != seat; });
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    return ids;
}

bool in_range(const Command& command) {
    return command.stance < Stance::Count && command.resource <= kResources.back();
}

/// The command with only the seat's own units and buildings, and with its points on the map.
Command vetted(const World& world, Command command) {
    command.units = owned(world.units, std::move(command.units), command.seat);
    command.buildings = owned(world.buildings, std::move(command.buildings), command.seat);
    if (command.type != CommandType::Ungarrison && command.type != CommandType::Delete &&
        command.type != CommandType::SetStance) {
        std::erase_if(command.units, [&](UnitId unit) { return bool{world.units[unit].inside}; });
    }
    command.point = world.terrain.clamp(command.point);
    if (command.line_end) {
        command.line_end = world.terrain.clamp(*command.line_end);
    }
    command.seen = std::clamp(command.seen, world.tick - kLagCompensationTicks, world.tick);
    return command;
}

void delete_all(World& world, const Command& command, Events& events) {
    for (const UnitId unit : command.units) {
        kill_unit(world, unit, kNature, events);
    }
    for (const BuildingId building : command.buildings) {
        demolish(world, building, events);
    }
}

/// Says why the command failed, if its player should be told.
Refusal carry_out(World& world, const Command& command, Events& events) {
    using enum CommandType;
    switch (command.type) {
    case Move:
        command_march(world, command, OrderType::Move);
        break;
    case AttackMove:
        command_march(world, command, OrderType::AttackMove);
        break;
    case Patrol:
        command_march(world, command, OrderType::Patrol);
        break;
    case Attack:
        return command_attack(world, command);
    case Heal:
        command_heal(world, command);
        break;
    case Gather:
        command_gather(world, command);
        break;
    case Deliver:
        command_deliver(world, command);
        break;
    case Build:
        return command_build(world, command, events);
    case Repair:
        command_repair(world, command);
        break;
    case Garrison:
        command_garrison(world, command);
        break;
    case Ungarrison:
        command_ungarrison(world, command);
        break;
    case Stop:
        command_stop(world, command);
        break;
    case SetStance:
        command_stance(world, command);
        break;
    case Delete:
        delete_all(world, command, events);
        break;
    case Train:
        return command_train(world, command);
    case Research:
        return command_research(world, command);
    case Cancel:
    case CancelJob:
        command_cancel(world, command);
        break;
    case Repeat:
        command_repeat(world, command);
        break;
    case SetRally:
        command_rally(world, command);
        break;
    case RingBell:
        command_bell(world, command, events);
        break;
    case AllClear:
        sound_all_clear(world, command.seat, events);
        break;
    case Buy:
        return trade(world, command.seat, command.resource, std::max(command.amount, 0), events);
    case Sell:
        return trade(world, command.seat, command.resource, -std::max(command.amount, 0), events);
    case Tribute:
        return send_tribute(world, command.seat, command.recipient, command.resource,
                            command.amount, events);
    case Flare:
        events.push_back(
            {.type = EventType::Flare, .seat = command.seat, .position = command.point});
        break;
    case Resign:
        resign(world, command.seat, events);
        break;
    case Count:
        break;
    }
    return Refusal::None;
}

void tell_refusal(const World& world, const Command& command, Refusal refusal, Events& events) {
    const Rules& rules = *world.rules;
    Event event{.type = EventType::Refused,
                .seat = command.seat,
                .position = command.point,
                .refusal = refusal};
    if (command.type == CommandType::Train && rules.units.contains(command.unit_kind)) {
        event.unit_kind = command.unit_kind;
    } else if (command.type == CommandType::Build &&
               rules.buildings.contains(command.building_kind)) {
        event.building_kind = command.building_kind;
    } else if (command.type == CommandType::Research &&
               rules.technologies.contains(command.technology)) {
        event.technology = command.technology;
    }
    events.push_back(event);
}

/// A script knows the whole map, so its gatherers are sent to unexplored deposits too.
void give_scripted_order(World& world, const ScenarioOrder& order, const Command& command) {
    switch (order.verb) {
    case ScenarioOrder::Verb::Move:
        return command_march(world, command, OrderType::Move);
    case ScenarioOrder::Verb::AttackMove:
        return command_march(world, command, OrderType::AttackMove);
    case ScenarioOrder::Verb::Patrol:
        return command_march(world, command, OrderType::Patrol);
    case ScenarioOrder::Verb::Gather:
        return gather_around(world, command);
    case ScenarioOrder::Verb::Stop:
        return command_stop(world, command);
    }
}

} // namespace

void apply_command(World& world, const Command& command, Events& events) {
    if (!command.seat.well_formed() || world.players[command.seat].standing == Standing::Absent) {
        return;
    }
    add_capped(world.players[command.seat].tally.commands, 1);
    if (world.players[command.seat].playing() && !world.course.outcome.over() &&
        in_range(command)) {
        const Command sound = vetted(world, command);
        if (const Refusal refusal = carry_out(world, sound, events); refusal != Refusal::None) {
            tell_refusal(world, sound, refusal, events);
        }
    }
}

void give_scripted_orders(World& world) {
    if (!world.setup->scenario) {
        return;
    }
    const std::vector<ScenarioOrder>& orders = world.setup->scenario->orders;
    for (std::uint32_t& given = world.course.scripted_orders;
         given < orders.size() && orders[given].tick <= world.tick; ++given) {
        const ScenarioOrder& order = orders[given];
        PerSeat<std::vector<UnitId>> members;
        for (const Unit& unit : world.units) {
            if (unit.group == order.group && !unit.inside) {
                members[unit.owner].push_back(unit.id);
            }
        }
        for (std::vector<UnitId>& units : members) {
            if (!units.empty()) {
                const Seat seat = world.units[units.front()].owner;
                give_scripted_order(world, order,
                                    {.seat = seat,
                                     .units = std::move(units),
                                     .point = world.terrain.clamp(centre_of(order.to))});
            }
        }
    }
}

} // namespace cohort::engine
