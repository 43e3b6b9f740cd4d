#include "engine/commands/unit_commands.hpp"

#include "engine/combat/building_attacks.hpp"
#include "engine/combat/fighting.hpp"
#include "engine/combat/orders.hpp"
#include "engine/economy/construction.hpp"
#include "engine/economy/garrison.hpp"
#include "engine/economy/work_search.hpp"
#include "engine/movement/formation.hpp"
#include "engine/sight/fog_memory.hpp"
#include "engine/sight/lag_compensation.hpp"
#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// How far from a scripted point a deposit or an animal may be.
constexpr std::int32_t kScriptSlackTiles = 3;

/// Gives each unit the order that `order_for(unit)` has for it, if any.
void order_each(World& world, const Command& command, auto&& order_for) {
    for (const UnitId unit : command.units) {
        if (const std::optional<Order> order = order_for(world.units[unit])) {
            give_order(world, unit, *order, command.queued);
        }
    }
}

/// Where the command's player saw its target unit; nothing if it did not, or that is gone.
std::optional<Vec> sighting(const World& world, const Command& command) {
    const UnitId target = command.target.unit;
    if (!world.units.contains(target) || world.units[target].inside) {
        return std::nullopt;
    }
    if (world.motion[target].seen_by.contains(command.seat)) {
        return world.position(target);
    }
    return seen_at(world, target, command.seat, command.seen);
}

/// Where the group will be when it has done all that it has been told so far.
std::optional<Vec> last_destination(const World& world, std::span<const UnitId> units) {
    std::int64_t x = 0;
    std::int64_t y = 0;
    bool busy = false;
    for (const UnitId id : units) {
        const Unit& unit = world.units[id];
        const Order& last = unit.queued.empty() ? unit.order : unit.queued.back();
        const Vec end = last.type == OrderType::Idle ? world.position(id) : last.point;
        busy = busy || last.type != OrderType::Idle;
        x += end.x.raw;
        y += end.y.raw;
    }
    const std::int64_t count = std::ssize(units);
    return busy ? std::optional{Vec{Fixed::from_raw(x / count), Fixed::from_raw(y / count)}}
                : std::nullopt;
}

Refusal attack_target(World& world, const Command& command, Target target, Seat owner, Vec point) {
    if (!may_attack(world, command.seat, owner)) {
        return world.allies(command.seat).contains(owner) ? Refusal::None : Refusal::Treaty;
    }
    order_each(world, command, [&](const Unit& unit) -> std::optional<Order> {
        if (auto hunt = target.unit ? order_to_gather(world, unit, world.units[target.unit])
                                    : std::nullopt) {
            hunt->point = point;
            return hunt;
        }
        return world.stats(unit).armed() ? std::optional{Order{OrderType::Attack, point, target}}
                                         : std::nullopt;
    });
    for (const BuildingId building : command.buildings) {
        aim_building(world, building, target);
    }
    return Refusal::None;
}

/// Lays the foundations of a command; a wall goes on past tiles that will not do. The refusal is
/// that of the last which failed.
Refusal plan_sites(World& world, const Command& command, std::vector<BuildingId>& sites,
                   Events& events) {
    const Tile corner = tile_of(command.point);
    const bool dragged = command.line_end &&
                         world.rules->buildings.contains(command.building_kind) &&
                         (*world.rules)[command.building_kind].wall;
    Refusal last = Refusal::None;
    for (const Tile tile : wall_tiles(corner, dragged ? tile_of(*command.line_end) : corner)) {
        const Refusal refusal =
            plan_building(world, command.seat, command.building_kind, tile, events);
        const Building* site = own_building_at(world, command.seat, tile);
        // The same order given again, as under lag, means the foundation that it laid before.
        if (site != nullptr && site->kind == command.building_kind && !site->finished()) {
            sites.push_back(site->id);
        } else {
            last = refusal;
        }
    }
    return last;
}

} // namespace

void command_march(World& world, const Command& command, OrderType type) {
    if (command.units.empty()) {
        return;
    }
    const std::optional<Vec> from =
        command.queued ? last_destination(world, command.units) : std::nullopt;
    const Formation formation =
        plan_formation(world, command.units,
                       {command.point, command.line_end, from, type == OrderType::AttackMove});
    for (std::size_t index = 0; index < command.units.size(); ++index) {
        give_order(world, command.units[index],
                   {.type = type,
                    .point = world.terrain.clamp(formation.places[index]),
                    .march = formation.march},
                   command.queued);
    }
}

Refusal command_attack(World& world, const Command& command) {
    if (const UnitId unit = command.target.unit) {
        const std::optional<Vec> seen = sighting(world, command);
        return seen ? attack_target(world, command, unit, world.units[unit].owner,
                                    world.terrain.clamp(*seen))
                    : Refusal::None;
    }
    const BuildingId id = command.target.building;
    const Building* building = world.buildings.find(id);
    const Ghost* ghost = find_ghost(world, id, command.seat);
    if (building != nullptr && (ghost != nullptr || building->seen_by.contains(command.seat))) {
        return attack_target(world, command, id, building->owner, centre_of(building->area));
    }
    if (ghost != nullptr) {
        // It has fallen unseen, which the units find out by going there.
        Command march = command;
        march.point = centre_of(ghost->area);
        command_march(world, march, OrderType::AttackMove);
    }
    return Refusal::None;
}

void command_heal(World& world, const Command& command) {
    const UnitId patient = command.target.unit;
    const std::optional<Vec> seen = sighting(world, command);
    if (seen && world.allies(command.seat).contains(world.units[patient].owner)) {
        order_each(world, command, [&](const Unit& unit) {
            const bool able = world.stats(unit).heal_per_minute > 0 && unit.id != patient;
            return able ? std::optional{Order{OrderType::Heal, *seen, patient}} : std::nullopt;
        });
    }
}

void command_gather(World& world, const Command& command) {
    const Building* farm = world.buildings.find(command.target.building);
    const Tile tile = tile_of(command.point);
    if (const std::optional<Vec> seen = sighting(world, command)) {
        order_each(world, command, [&](const Unit& unit) {
            std::optional<Order> hunt =
                order_to_gather(world, unit, world.units[command.target.unit]);
            if (hunt) {
                hunt->point = world.terrain.clamp(*seen);
            }
            return hunt;
        });
    } else if (farm != nullptr) {
        order_each(world, command, [&](const Unit& unit) {
            return farm->finished() ? order_to_gather(world, unit, *farm)
                                    : order_to_mend(world, unit, *farm);
        });
    } else if (world.sight[command.seat].explored[tile]) {
        order_each(world, command,
                   [&](const Unit& unit) { return order_to_gather(world, unit, tile); });
    }
}

void gather_around(World& world, const Command& command) {
    const TileRect near = TileRect::square(tile_of(command.point), 1)
                              .grown(kScriptSlackTiles)
                              .clipped_to(world.terrain.bounds());
    order_each(world, command, [&](const Unit& unit) {
        std::optional<Order> best;
        const auto offer = [&](const std::optional<Order>& order) {
            if (order && (!best || distance_squared(order->point, command.point) <
                                       distance_squared(best->point, command.point))) {
                best = order;
            }
        };
        near.each([&](Tile tile) {
            const Building* farm = world.building_at(tile);
            offer(farm != nullptr ? order_to_gather(world, unit, *farm)
                                  : order_to_gather(world, unit, tile));
        });
        world.motion.crowd.each_in(world.motion.bodies, near, [&](UnitSlot slot) {
            offer(order_to_gather(world, unit, world.units.at_slot(slot)));
        });
        return std::optional{best.value_or(Order{.type = OrderType::Move, .point = command.point})};
    });
}

void command_deliver(World& world, const Command& command) {
    const Building* drop_off = world.buildings.find(command.target.building);
    if (drop_off == nullptr || drop_off->owner != command.seat || !drop_off->finished() ||
        world.kind(*drop_off).drop_off.empty()) {
        return;
    }
    for (const UnitId id : command.units) {
        const Order before = world.units[id].order;
        if (world.stats(world.units[id]).carry > 0) {
            give_order(world, id, {OrderType::Deliver, centre_of(drop_off->area), drop_off->id},
                       command.queued);
            if (!command.queued && before.type == OrderType::Gather) {
                give_order(world, id, before, true);
            }
        }
    }
}

Refusal command_build(World& world, const Command& command, Events& events) {
    std::vector<UnitId> builders = command.units;
    std::erase_if(builders,
                  [&](UnitId unit) { return world.stats(world.units[unit]).work_percent == 0; });
    if (builders.empty()) {
        return Refusal::None;
    }
    std::vector<BuildingId> sites;
    const Refusal refusal = plan_sites(world, command, sites, events);
    // Builders start at even steps along a wall, since each works fastest alone.
    for (std::size_t builder = 0; builder < builders.size(); ++builder) {
        const std::size_t first = builder * sites.size() / builders.size();
        for (std::size_t step = 0; step < sites.size(); ++step) {
            const Building& site = world.buildings[sites[(first + step) % sites.size()]];
            give_order(world, builders[builder], {OrderType::Build, centre_of(site.area), site.id},
                       command.queued || step > 0);
        }
    }
    return sites.empty() || refusal == Refusal::NeedsResources ? refusal : Refusal::None;
}

void command_repair(World& world, const Command& command) {
    if (const Building* building = world.buildings.find(command.target.building)) {
        order_each(world, command,
                   [&](const Unit& unit) { return order_to_mend(world, unit, *building); });
    }
}

void command_garrison(World& world, const Command& command) {
    if (const Building* building = world.buildings.find(command.target.building)) {
        order_each(world, command,
                   [&](const Unit& unit) { return order_to_garrison(world, unit, *building); });
    }
}

void command_stop(World& world, const Command& command) {
    for (const UnitId unit : command.units) {
        give_order(world, unit, {});
    }
}

void command_stance(World& world, const Command& command) {
    for (const UnitId unit : command.units) {
        set_stance(world, unit, command.stance);
    }
}

} // namespace cohort::engine
