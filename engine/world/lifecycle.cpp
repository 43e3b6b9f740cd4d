#include "engine/world/lifecycle.hpp"

#include "engine/combat/field.hpp"
#include "engine/economy/garrison.hpp"
#include "engine/economy/ledger.hpp"
#include "engine/economy/production.hpp"
#include "engine/movement/standing_room.hpp"
#include "engine/world/derived.hpp"
#include "engine/world/orders.hpp"
#include "engine/world/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

constexpr std::int32_t kCarcassSpreadTiles = 2;

/// Every tile of `area` has the same walkers.
void update_paths(World& world, TileRect area) {
    world.paths.set(area, walkers_on(world, area.low));
    ground_changed(world, area);
}

/// Where a carcass can lie: the nearest tile with nothing on it.
std::optional<Tile> bare_tile_near(const World& world, Vec point) {
    std::optional<Tile> best;
    TileRect::square(tile_of(point), 1)
        .grown(kCarcassSpreadTiles)
        .clipped_to(world.terrain.bounds())
        .each([&](Tile tile) {
            const bool bare = !world.terrain.deposits[tile] && world.plots[tile] == 0 &&
                              world.paths.connected(tile_of(point), tile, kNature);
            if (bare && (!best || distance_squared(centre_of(tile), point) <
                                      distance_squared(centre_of(*best), point))) {
                best = tile;
            }
        });
    return best;
}

/// Leaves the meat on a tile, and sends the animal's hunters there.
void leave_carcass(World& world, UnitId animal, DepositKindId meat, std::int32_t amount) {
    const std::optional<Tile> tile = bare_tile_near(world, world.position(animal));
    if (!tile) {
        return;
    }
    set_deposit(world, *tile, meat, amount);
    const Order butcher{.type = OrderType::Gather, .point = centre_of(*tile), .deposit = meat};
    const auto hunts_it = [&](const Order& order) {
        return order.type == OrderType::Gather && order.target.unit == animal;
    };
    for (Unit& hunter : world.units) {
        std::ranges::replace_if(hunter.queued, hunts_it, butcher);
        if (hunts_it(hunter.order)) {
            replace_order(world, hunter.id, butcher);
        }
    }
}

/// Credits a kill, unless the victim was nature's or the killer's own team's.
void credit_kill(World& world, Seat killer, Seat victim, std::int32_t Tally::* count,
                 std::int64_t value) {
    if (killer != kNature && victim != kNature && !world.allies(killer).contains(victim)) {
        Tally& tally = world.players[killer].tally;
        ++(tally.*count);
        tally.value_destroyed += value;
    }
}

void count_finished(World& world, const Building& building, std::int32_t change) {
    Player& owner = world.players[building.owner];
    owner.finished_buildings[building.kind.index] += change;
    owner.housing += change * world.stats(building).housing;
}

} // namespace

UnitId spawn_unit(World& world, Seat owner, UnitKindId kind, Vec position, std::uint8_t facing) {
    Unit& unit = world.units.add();
    unit.kind = kind;
    unit.owner = owner;
    unit.hp = world.stats(unit).hit_points;
    ++world.players[owner].population;
    const auto in_play =
        static_cast<std::int32_t>(world.units.size()) - world.players[kNature].population;
    world.course.peak_units = std::max(world.course.peak_units, in_play);
    enter_field(world, unit.id, position, facing);
    return unit.id;
}

void kill_unit(World& world, UnitId id, Seat killer, Events& events) {
    const Unit& unit = world.units[id];
    if (unit.inside) {
        std::erase(world.buildings[unit.inside].garrison, id);
    } else {
        Event death = event_about(world, EventType::UnitDied, unit);
        death.other = killer;
        events.push_back(death);
        leave_field(world, id);
    }
    Player& owner = world.players[unit.owner];
    --owner.population;
    ++owner.tally.units_lost;
    const Stats& stats = world.stats(unit);
    credit_kill(world, killer, unit.owner, &Tally::units_killed, stats.cost.total());
    const DepositKindId meat = unit.inside ? DepositKindId{} : world.kind(unit).deposit;
    world.units.remove(id);
    if (meat && stats.yield > 0) {
        leave_carcass(world, id, meat, stats.yield);
    }
}

BuildingId lay_foundation(World& world, Seat owner, BuildingKindId kind, Tile corner) {
    Building& building = world.buildings.add();
    building.kind = kind;
    building.owner = owner;
    building.seen_by = world.allies(owner);
    building.hp = 1;
    building.area = TileRect::square(corner, (*world.rules)[kind].size_tiles);
    return building.id;
}

void break_ground(World& world, Building& building) {
    building.area.each([&](Tile tile) {
        if (world.terrain.deposits[tile]) {
            set_deposit(world, tile, {}, 0);
        }
        world.plots.set(tile, building.id.slot + 1U);
    });
    building.progress = 1;
    if (world.kind(building).passage != Passage::Everyone) {
        update_paths(world, building.area);
    }
    world.sight.stale.insert(building.owner);
}

void finish_building(World& world, Building& building) {
    building.progress = kComplete;
    building.finished_at = world.tick;
    building.crop = world.kind(building).deposit ? world.stats(building).yield : 0;
    count_finished(world, building, 1);
    world.players[building.owner].settled |= world.kind(building).vital;
    world.sight.stale.insert(building.owner);
}

BuildingId place_building(World& world, Seat owner, BuildingKindId kind, Tile corner) {
    Building& building = world.buildings[lay_foundation(world, owner, kind, corner)];
    break_ground(world, building);
    finish_building(world, building);
    building.hp = world.stats(building).hit_points;
    return building.id;
}

void destroy_building(World& world, BuildingId id, Seat killer, Events& events) {
    Building& building = world.buildings[id];
    const BuildingKind& kind = world.kind(building);
    Player& owner = world.players[building.owner];
    if (building.started()) {
        building.area.each([&](Tile tile) { world.plots.set(tile, 0); });
        Event fall = event_about(EventType::BuildingDestroyed, building);
        fall.other = killer;
        fall.amount = percent_of(building.progress);
        events.push_back(fall);
        if (kind.wonder) {
            events.push_back(event_about(EventType::WonderLost, building));
        }
        owner.tally.buildings_lost += killer != kNature ? 1 : 0;
        credit_kill(world, killer, building.owner, &Tally::buildings_razed,
                    world.stats(building).cost.total() * building.progress / kComplete);
        if (kind.passage != Passage::Everyone) {
            update_paths(world, building.area);
        }
        world.sight.stale.insert(building.owner);
    } else {
        refund(owner, building.paid);
    }
    if (building.finished()) {
        count_finished(world, building, -1);
    }
    while (!building.production.queue.empty()) {
        cancel_job(world, building, building.production.queue.size() - 1);
    }
    spill_garrison(world, building);
    world.buildings.remove(id);
}

void set_deposit(World& world, Tile tile, DepositKindId kind, std::int32_t amount) {
    const SeatSet walkers_before = walkers_on(world, tile);
    remember_deposit(world, tile, kind);
    world.terrain.deposits.set(tile, kind);
    world.terrain.set_amount(tile, kind ? amount : 0);
    if (walkers_on(world, tile) != walkers_before) {
        update_paths(world, TileRect::square(tile, 1));
    }
}

Event event_about(const World& world, EventType type, const Unit& unit) {
    const Body& body = world.motion[unit.id];
    return {.type = type,
            .seat = unit.owner,
            .subject = unit.id,
            .position = body.position,
            .unit_kind = unit.kind,
            .facing = body.facing};
}

Event event_about(EventType type, const Building& building) {
    return {.type = type,
            .seat = building.owner,
            .subject = building.id,
            .position = centre_of(building.area),
            .building_kind = building.kind};
}

} // namespace cohort::engine
