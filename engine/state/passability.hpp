#pragma once

#include "engine/state/world.hpp"

namespace cohort::engine {

/// The seats that may walk on a tile, by its ground, deposit and building.
[[nodiscard]] inline SeatSet walkers_on(const World& world, Tile tile) {
    const DepositKindId deposit = world.terrain.deposits[tile];
    if (!is_land(world.terrain.ground[tile]) || (deposit && (*world.rules)[deposit].blocks)) {
        return {};
    }
    const Building* building = world.building_at(tile);
    if (building == nullptr || world.kind(*building).passage == Passage::Everyone) {
        return SeatSet::all();
    }
    return world.kind(*building).passage == Passage::Team ? world.allies(building->owner)
                                                          : SeatSet{};
}

} // namespace cohort::engine
