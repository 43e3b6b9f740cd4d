#include "engine/sim/derived.hpp"

#include "engine/state/passability.hpp"
#include "engine/state/world.hpp"

#include <vector>

namespace cohort::engine {

void derive_sides(World& world) {
    const std::vector<SeatSetup>& seats = world.setup->seats;
    const std::span<const Seat> taken = world.setup->taken_seats();
    world.players[kNature].allies = SeatSet::of(kNature);
    for (const Seat seat : taken) {
        Player& player = world.players[seat];
        player.allies = player.foes = {};
        player.unit_limit = world.setup->units_per_seat();
        const std::uint8_t team = seats[seat.number - 1U].team;
        for (const Seat other : taken) {
            if (other == seat || (team != 0 && team == seats[other.number - 1U].team)) {
                player.allies.insert(other);
            } else if (!world.under_treaty()) {
                player.foes.insert(other);
            }
        }
    }
}

bool derive_map(World& world) {
    const Terrain& terrain = world.terrain;
    world.plots = {terrain.width(), terrain.height()};
    for (const Building& building : world.buildings) {
        if (!building.started()) {
            continue;
        }
        if (building.area.any([&](Tile tile) { return world.plots[tile] != 0; })) {
            return false;
        }
        building.area.each([&](Tile tile) { world.plots.set(tile, building.id.slot + 1U); });
    }
    std::vector<SeatSet> walkers;
    walkers.reserve(terrain.ground.cells().size());
    terrain.bounds().each([&](Tile tile) { walkers.push_back(walkers_on(world, tile)); });
    world.paths = PathGrid{terrain.width(), terrain.height(), walkers};
    return true;
}

void derive_crowd_grid(World& world) {
    Motion& motion = world.motion;
    const auto seats = static_cast<std::int32_t>(world.setup->seats.size()) + 1;
    motion.crowd = {world.terrain.width(), world.terrain.height(), seats};
    // From the last slot, so that each goes to the head of its chain.
    for (auto slot = static_cast<UnitSlot>(motion.bodies.size()); slot-- > 0;) {
        if (motion.bodies[slot].present()) {
            motion.crowd.insert(motion.bodies, slot, tile_of(motion.bodies[slot].position));
        }
    }
}

} // namespace cohort::engine
