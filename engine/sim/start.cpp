#include "engine/sim/start.hpp"

#include "engine/economy/foundations.hpp"
#include "engine/maps/generate.hpp"
#include "engine/movement/spawning.hpp"
#include "engine/movement/standing_room.hpp"
#include "engine/sight/fog_memory.hpp"
#include "engine/sight/fog_of_war.hpp"
#include "engine/sim/derived.hpp"
#include "engine/sim/unit_block.hpp"
#include "engine/state/passability.hpp"
#include "engine/state/seat_totals.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

void seat_player(World& world, Seat seat, const ScenarioSeat& scripted) {
    const Rules& rules = *world.rules;
    const MatchSetup& setup = *world.setup;
    const SeatSetup& chosen = setup.seats[seat.number - 1U];
    Player& player = world.players[seat];
    player.standing = Standing::Playing;
    player.advancement.civilisation = chosen.civilisation;
    player.advancement.handicap_percent = chosen.handicap_percent;
    start_in_age(rules, scripted.age.value_or(setup.start_age), player.advancement);
    for (const TechnologyId technology : scripted.technologies) {
        learn(rules, technology, player.advancement);
    }
    player.stock = rules.start.stockpiles[setup.stockpile].resources;
    if (chosen.civilisation) {
        player.stock += rules[chosen.civilisation].extra_resources;
    }
    player.stock = scripted.resources.value_or(player.stock);
}

void seat_players(World& world, const Scenario& map) {
    derive_seat_stats(world, kNature);
    for (const Seat seat : kPlayerSeats) {
        if (seat.number <= world.setup->seats.size()) {
            seat_player(world, seat,
                        seat.number <= map.seats.size() ? map.seats[seat.number - 1U]
                                                        : ScenarioSeat{});
        }
        derive_seat_stats(world, seat);
    }
    derive_sides(world);
}

Ground ground_of(ScenarioTile tile) {
    switch (tile) {
    case ScenarioTile::Dirt:
        return Ground::Dirt;
    case ScenarioTile::Sand:
        return Ground::Sand;
    case ScenarioTile::Water:
        return Ground::Water;
    case ScenarioTile::Cliff:
        return Ground::Cliff;
    case ScenarioTile::Grass:
    case ScenarioTile::Forest:
        break;
    }
    return Ground::Grass;
}

Terrain lay_terrain(const Rules& rules, const Scenario& map) {
    Terrain terrain{.ground = {map.width, map.height}, .deposits = {map.width, map.height}};
    terrain.bounds().each([&](Tile tile) {
        terrain.ground.set(tile, ground_of(map.at(tile)));
        if (map.at(tile) == ScenarioTile::Forest) {
            terrain.deposits.set(tile, rules.nature.forest);
        }
    });
    for (const ScenarioDeposit& deposit : map.deposits) {
        terrain.deposits.set(deposit.at, deposit.kind);
        terrain.set_amount(deposit.at,
                           deposit.amount == rules[deposit.kind].amount ? 0 : deposit.amount);
    }
    return terrain;
}

/// Raises them all before the paths are derived, which is far cheaper than one at a time.
void raise_buildings(World& world, const Scenario& map) {
    world.plots = {map.width, map.height};
    for (const ScenarioBuilding& wanted : map.buildings) {
        const TileRect area = TileRect::square(wanted.at, (*world.rules)[wanted.kind].size_tiles);
        const auto taken = [&](Tile tile) {
            return world.plots[tile] != 0 || walkers_on(world, tile).empty();
        };
        if (world.terrain.bounds().contains(area) && !area.any(taken)) {
            Building& building =
                world.buildings[lay_foundation(world, wanted.seat, wanted.kind, wanted.at)];
            area.each([&](Tile tile) { world.plots.set(tile, building.id.slot + 1U); });
            finish_building(world, building);
            building.hp = world.stats(building).hit_points;
        }
    }
    const bool apart = derive_map(world);
    COHORT_ASSERT(apart);
}

/// Whether the seat may start with one more unit. A scenario gets all that it asks for.
bool has_room(const World& world, Seat seat) {
    const Player& player = world.players[seat];
    return world.setup->scenario || seat == kNature || player.population < player.unit_limit;
}

void place_units(World& world, const Scenario& map) {
    for (const ScenarioUnits& block : map.units) {
        for (const Vec place : lay_out_block(world.paths, block.seat, block.at, block.count)) {
            if (has_room(world, block.seat)) {
                world.units[spawn_unit(world, block.seat, block.kind, place, block.facing)].group =
                    block.group;
            }
        }
    }
}

/// A seat's home is its first building, or with none its first unit.
void find_homes(World& world, const Scenario& map) {
    for (const Seat seat : kPlayerSeats) {
        const auto building = std::ranges::find(map.buildings, seat, &ScenarioBuilding::seat);
        const auto units = std::ranges::find(map.units, seat, &ScenarioUnits::seat);
        Vec home = centre_of(world.terrain.bounds());
        if (building != map.buildings.end()) {
            home = centre_of(
                TileRect::square(building->at, (*world.rules)[building->kind].size_tiles));
        } else if (units != map.units.end()) {
            home = centre_of(units->at);
        }
        world.players[seat].home = world.terrain.clamp(home);
    }
}

/// A generated map gets a king for each seat; a scenario places its own.
void place_kings(World& world) {
    const UnitKindId king = world.rules->victory.king;
    if (world.setup->victory != Victory::Regicide || world.setup->scenario || !king) {
        return;
    }
    for (const Seat seat : world.setup->taken_seats()) {
        const Tile home = tile_of(world.players[seat].home);
        const Building* keep = world.building_at(home);
        const TileRect area = keep != nullptr ? keep->area : TileRect::square(home, 1);
        if (const auto spot = free_spot_near(world, area, seat, corner_of(area.high))) {
            spawn_unit(world, seat, king, *spot);
        }
    }
}

void crown_kings(World& world) {
    for (const Unit& unit : world.units) {
        world.players[unit.owner].crowned |=
            world.setup->victory == Victory::Regicide && unit.kind == world.rules->victory.king;
    }
}

} // namespace

World start_world(std::shared_ptr<const Rules> rules, MatchSetup setup) {
    World world;
    world.rules = std::move(rules);
    world.setup = std::make_shared<const MatchSetup>(std::move(setup));
    world.random = Random{world.setup->seed};
    world.course.market_prices = world.rules->market.start_prices;

    const Scenario generated =
        world.setup->scenario ? Scenario{} : generate_map(*world.setup, *world.rules);
    const Scenario& map = world.setup->scenario ? *world.setup->scenario : generated;
    seat_players(world, map);
    world.terrain = lay_terrain(*world.rules, map);
    raise_buildings(world, map);
    find_homes(world, map);
    derive_crowd_grid(world);
    open_sight(world);
    place_kings(world);
    place_units(world, map);
    crown_kings(world);
    redraw_sight(world);
    rebuild_remembered_deposits(world);
    survey_buildings(world);
    return world;
}

} // namespace cohort::engine
