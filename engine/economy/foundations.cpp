#include "engine/economy/foundations.hpp"

#include "engine/movement/obstacles.hpp"
#include "engine/state/seat_totals.hpp"
#include "engine/state/world.hpp"

namespace cohort::engine {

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

} // namespace cohort::engine
