#include "engine/movement/obstacles.hpp"

#include "engine/movement/standing_room.hpp"
#include "engine/sight/fog_memory.hpp"
#include "engine/state/passability.hpp"
#include "engine/state/world.hpp"

namespace cohort::engine {

void update_paths(World& world, TileRect area) {
    world.paths.set(area, walkers_on(world, area.low));
    ground_changed(world, area);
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

} // namespace cohort::engine
