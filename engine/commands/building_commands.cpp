#include "engine/commands/building_commands.hpp"

#include "engine/economy/garrison.hpp"
#include "engine/economy/production.hpp"
#include "engine/state/production_queue.hpp"
#include "engine/state/world.hpp"

#include <algorithm>
#include <optional>
#include <span>

namespace cohort::engine {
namespace {

constexpr std::int32_t kMaxBatch = 100;

/// Of the command's finished buildings of `kind`, the one with the least still to do.
Building* least_busy(World& world, const Command& command, BuildingKindId kind) {
    Building* best = nullptr;
    const auto backlog = [](const Building& building) {
        return std::pair{building.production.queue.size(), -building.production.progress};
    };
    for (const BuildingId id : command.buildings) {
        Building& building = world.buildings[id];
        if (building.kind == kind && building.finished() &&
            (best == nullptr || backlog(building) < backlog(*best))) {
            best = &building;
        }
    }
    return best;
}

/// The rally point that a command asks for, naming only what its seat knows.
Rally rally_for(const World& world, const Command& command) {
    Rally rally{.point = command.point};
    const Unit* unit = world.units.find(command.target.unit);
    const Building* building = world.buildings.find(command.target.building);
    if (unit != nullptr && world.motion[unit->id].seen_by.contains(command.seat)) {
        rally = {world.position(unit->id), unit->id, world.kind(*unit).deposit};
    } else if (building != nullptr && building->seen_by.contains(command.seat)) {
        rally = {centre_of(building->area), building->id};
    } else if (world.sight[command.seat].explored[tile_of(command.point)]) {
        rally.deposit = world.memory.deposits[command.seat][tile_of(command.point)];
    }
    return rally;
}

/// Where the job that a cancel names stands in a queue, if it is there.
std::optional<std::size_t> place_of_job(std::span<const Job> queue, const Command& command) {
    if (command.amount < 0 || command.amount >= std::ssize(queue)) {
        return std::nullopt;
    }
    if (command.type == CommandType::Cancel) {
        return static_cast<std::size_t>(command.amount);
    }
    std::int32_t behind = 0;
    for (std::size_t place = queue.size(); place-- > 0;) {
        const Job& job = queue[place];
        if (job.unit == command.unit_kind && job.technology == command.technology &&
            behind++ == command.amount) {
            return place;
        }
    }
    return std::nullopt;
}

} // namespace

Refusal command_train(World& world, const Command& command) {
    if (!world.rules->units.contains(command.unit_kind)) {
        return Refusal::Unavailable;
    }
    for (std::int32_t queued = 0; queued < std::clamp(command.amount, 1, kMaxBatch); ++queued) {
        Building* building =
            least_busy(world, command, (*world.rules)[command.unit_kind].trained_at);
        const Refusal refusal = building != nullptr ? enqueue(world, *building, command.unit_kind)
                                                    : Refusal::Unavailable;
        if (refusal != Refusal::None) {
            return queued == 0 ? refusal : Refusal::None;
        }
    }
    return Refusal::None;
}

Refusal command_research(World& world, const Command& command) {
    if (!world.rules->technologies.contains(command.technology)) {
        return Refusal::Unavailable;
    }
    Building* building =
        least_busy(world, command, (*world.rules)[command.technology].researched_at);
    return building != nullptr ? enqueue(world, *building, command.technology)
                               : Refusal::Unavailable;
}

void command_cancel(World& world, const Command& command) {
    for (const BuildingId id : command.buildings) {
        Building& building = world.buildings[id];
        Production& production = building.production;
        if (const auto place = place_of_job(production.queue, command)) {
            // Otherwise the repeat would put the cancelled unit straight back.
            if (production.queue.size() == 1 &&
                production.queue.front().unit == production.repeat) {
                production.repeat = {};
            }
            cancel_job(world, building, *place);
        }
    }
}

void command_repeat(World& world, const Command& command) {
    const UnitKindId kind = command.unit_kind;
    for (const BuildingId id : command.buildings) {
        Building& building = world.buildings[id];
        if (!kind || (world.rules->units.contains(kind) &&
                      (*world.rules)[kind].trained_at == building.kind)) {
            building.production.repeat = kind;
            if (building.production.queue.empty()) {
                building.production.held_up = Refusal::None;
            }
        }
    }
}

void command_rally(World& world, const Command& command) {
    const Rally rally = rally_for(world, command);
    for (const BuildingId id : command.buildings) {
        Building& building = world.buildings[id];
        building.production.rally =
            building.area.contains(tile_of(rally.point)) ? std::nullopt : std::optional{rally};
    }
}

void command_ungarrison(World& world, const Command& command) {
    std::vector<UnitId> leaving = command.units;
    if (leaving.empty()) {
        for (const BuildingId id : command.buildings) {
            const std::vector<UnitId>& garrison = world.buildings[id].garrison;
            leaving.insert(leaving.end(), garrison.begin(), garrison.end());
        }
    }
    for (const UnitId unit : leaving) {
        if (world.units[unit].inside) {
            let_out(world, unit);
        }
    }
}

void command_bell(World& world, const Command& command, Events& events) {
    for (const BuildingId id : command.buildings) {
        const Building& building = world.buildings[id];
        if (building.finished() && world.kind(building).bell) {
            ring_bell(world, building, events);
        }
    }
}

} // namespace cohort::engine
