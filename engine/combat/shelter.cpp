#include "engine/combat/shelter.hpp"

#include "engine/combat/attack.hpp"
#include "engine/combat/orders.hpp"
#include "engine/movement/spawning.hpp"
#include "engine/movement/standing_room.hpp"
#include "engine/state/world.hpp"

#include <optional>
#include <vector>

namespace cohort::engine {

void take_off_map(World& world, UnitId id) {
    Body& body = world.motion.bodies[id.slot];
    if (!body.present()) {
        return;
    }
    break_off(world, world.units[id]);
    world.motion.crowd.erase(world.motion.bodies, id.slot, tile_of(body.position));
    body.footing = Footing::Absent;
    body.velocity = {};
    body.stride = 0;
    body.seen_by = {};
    world.sight.stale.insert(body.owner);
}

void leave_shelter(World& world, Unit& unit, Building& building, Vec spot) {
    std::erase(building.garrison, unit.id);
    unit.inside = {};
    put_on_map(world, unit.id, spot);
    finish_order(world, unit.id);
}

void spill_garrison(World& world, Building& building) {
    building.production.rally.reset();
    const std::int32_t side = building.area.width();
    for (std::int32_t place = 0; !building.garrison.empty(); ++place) {
        Unit& unit = world.units[building.garrison.back()];
        const std::optional<Vec> beside =
            free_spot_near(world, building.area, unit.owner, exit_towards(building));
        const Vec on_rubble =
            centre_of(building.area.low + Tile{place % side, place / side % side});
        leave_shelter(world, unit, building,
                      place < side * side ? on_rubble : beside.value_or(on_rubble));
    }
}

} // namespace cohort::engine
