#include "engine/combat/deaths.hpp"

#include "engine/combat/orders.hpp"
#include "engine/combat/shelter.hpp"
#include "engine/movement/obstacles.hpp"
#include "engine/state/production_queue.hpp"
#include "engine/state/seat_totals.hpp"
#include "engine/state/stock.hpp"
#include "engine/state/world.hpp"

#include <algorithm>
#include <optional>

namespace cohort::engine {
namespace {

constexpr std::int32_t kCarcassSpreadTiles = 2;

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

} // namespace

void kill_unit(World& world, UnitId id, Seat killer, Events& events) {
    const Unit& unit = world.units[id];
    if (unit.inside) {
        std::erase(world.buildings[unit.inside].garrison, id);
    } else {
        Event death = event_about(world, EventType::UnitDied, unit);
        death.other = killer;
        events.push_back(death);
        take_off_map(world, id);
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

} // namespace cohort::engine
