#include "game/ui/input/context.hpp"

#include <algorithm>
#include <array>

namespace cohort::game {
namespace {

using engine::Command;
using engine::CommandType;

constexpr std::array kByPreference{CommandType::Deliver, CommandType::Repair,
                                   CommandType::Gather,  CommandType::Heal,
                                   CommandType::Attack,  CommandType::Garrison};

bool may_be_attacked(const engine::View& view, engine::Target target) {
    return target && !view.is_ally(owner_of(view, target));
}

bool can_garrison(const engine::View& view, const engine::UnitView& unit,
                  const engine::BuildingView* building) {
    return building != nullptr && view.is_ally(building->owner) && building->finished() &&
           view.stats(building->owner)[building->kind].garrison > 0 &&
           ((*view.rules)[building->kind].shelters & (*view.rules)[unit.kind].classes) != 0;
}

CommandType natural_order(const engine::View& view, const engine::UnitView& unit, const Spot& spot,
                          bool shelter) {
    if (shelter && can_do(view, unit, CommandType::Garrison, spot)) {
        return CommandType::Garrison;
    }
    const auto found = std::ranges::find_if(
        kByPreference, [&](CommandType type) { return can_do(view, unit, type, spot); });
    if (found == kByPreference.end()) {
        return CommandType::Move;
    }
    // A worker who missed the farm beside a town centre should not vanish into it.
    const engine::BuildingView* building = view.find(spot.target.building);
    if (*found == CommandType::Garrison && is_worker(view, unit) &&
        !(*view.rules)[building->kind].drop_off.empty()) {
        return CommandType::Move;
    }
    return *found;
}

CommandType natural_order(const engine::View& view, const engine::BuildingView& building,
                          const Spot& spot) {
    if (view.stats(building.owner)[building.kind].armed() &&
        view.is_enemy(owner_of(view, spot.target))) {
        return CommandType::Attack;
    }
    return has_rally(view, building) ? CommandType::SetRally : CommandType::Count;
}

} // namespace

engine::DepositKindId harvest_at(const engine::View& view, const Spot& spot) {
    if (const engine::UnitView* animal = view.find(spot.target.unit)) {
        return animal->owner == engine::kNature ? (*view.rules)[animal->kind].deposit
                                                : engine::DepositKindId{};
    }
    if (const engine::BuildingView* farm = view.find(spot.target.building)) {
        return farm->owner == view.seat && farm->finished() ? (*view.rules)[farm->kind].deposit
                                                            : engine::DepositKindId{};
    }
    return spot.deposit ? view.land.deposit(*spot.deposit) : engine::DepositKindId{};
}

bool can_do(const engine::View& view, const engine::UnitView& unit, CommandType type,
            const Spot& spot) {
    const engine::Stats& stats = view.stats(unit.owner)[unit.kind];
    const engine::UnitView* other = view.find(spot.target.unit);
    const engine::BuildingView* building = view.find(spot.target.building);
    switch (type) {
    case CommandType::Attack:
        return stats.armed() && may_be_attacked(view, spot.target);
    case CommandType::Heal:
        return stats.heal_per_minute > 0 && other != nullptr && other->id != unit.id &&
               view.is_ally(other->owner) && other->hp < other->max_hp;
    case CommandType::Gather:
        return stats.gathers(harvest_at(view, spot));
    case CommandType::Deliver:
        return building != nullptr && building->owner == view.seat && building->finished() &&
               unit.load.amount > 0 &&
               (*view.rules)[building->kind].drop_off.contains(unit.load.resource);
    case CommandType::Repair:
        return stats.work_percent > 0 && building != nullptr && view.is_ally(building->owner) &&
               (!building->finished() || building->hp < building->max_hp);
    case CommandType::Garrison:
        return can_garrison(view, unit, building);
    default:
        return true;
    }
}

void point_at(const engine::View& view, Command& command, const Spot& spot) {
    command.point = spot.point;
    if (marches(command.type)) {
        return;
    }
    command.target = spot.target;
    if (const auto place = whereabouts(view, spot.target ? Selection::of(spot.target)
                                                         : Selection{.deposit = spot.deposit})) {
        command.point = *place;
    }
}

bool has_rally(const engine::View& view, const engine::BuildingView& building) {
    return view.stats(building.owner)[building.kind].garrison > 0 ||
           std::ranges::any_of(view.rules->units, [&](const engine::UnitKind& kind) {
               return kind.trained_at == building.kind;
           });
}

std::vector<Command> orders_for(const engine::View& view, const Selection& selection,
                                const Spot& spot, bool shelter) {
    std::vector<Command> commands;
    if (!obeys(view, selection)) {
        return commands;
    }
    const auto command_of = [&](CommandType type) -> Command& {
        const auto found = std::ranges::find(commands, type, &Command::type);
        if (found != commands.end()) {
            return *found;
        }
        commands.push_back({.type = type});
        point_at(view, commands.back(), spot);
        return commands.back();
    };
    for (const engine::UnitId id : selection.units) {
        if (const engine::UnitView* unit = view.find(id)) {
            command_of(natural_order(view, *unit, spot, shelter)).units.push_back(id);
        }
    }
    for (const engine::BuildingId id : selection.buildings) {
        if (const engine::BuildingView* building = view.find(id)) {
            if (const auto type = natural_order(view, *building, spot);
                type != CommandType::Count) {
                command_of(type).buildings.push_back(id);
            }
        }
    }
    // Move is the first of the types, so it comes last.
    std::ranges::sort(commands, std::greater{}, &Command::type);
    return commands;
}

} // namespace cohort::game
