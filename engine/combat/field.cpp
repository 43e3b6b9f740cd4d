#include "engine/combat/field.hpp"

#include "engine/combat/duel.hpp"
#include "engine/movement/standing_room.hpp"
#include "engine/world/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

void lay_crowd_grid(World& world) {
    const auto seats = static_cast<std::int32_t>(world.setup->seats.size()) + 1;
    world.motion.crowd = {world.terrain.width(), world.terrain.height(), seats};
}

} // namespace

void open_field(World& world) {
    world.motion = {};
    world.combat = {};
    world.history = {};
    lay_crowd_grid(world);
    open_sight(world);
}

bool restore_field(World& world) {
    if (!field_is_sound(world)) {
        return false;
    }
    lay_crowd_grid(world);
    Motion& motion = world.motion;
    // From the last slot, so that each goes to the head of its chain.
    for (auto slot = static_cast<UnitSlot>(motion.bodies.size()); slot-- > 0;) {
        if (motion.bodies[slot].present()) {
            motion.crowd.insert(motion.bodies, slot, tile_of(motion.bodies[slot].position));
        }
    }
    return true;
}

void enter_field(World& world, UnitId id, Vec position, std::uint8_t facing) {
    const std::size_t slots = world.units.slot_count();
    world.motion.bodies.resize(slots);
    world.motion.walks.resize(slots);
    world.combat.fighters.resize(slots);
    world.combat.wakes_at.resize(slots, Combat::kAsleep);

    const Unit& unit = world.units[id];
    const Fixed radius = std::min(world.kind(unit).radius, kMaxBodyRadius);
    world.motion.bodies[id.slot] = {.radius_raw = static_cast<std::uint16_t>(radius.raw),
                                    .owner = unit.owner,
                                    .kind = unit.kind,
                                    .facing = facing};
    world.motion.walks[id.slot] = {};
    world.combat.fighters[id.slot] = {};
    world.history.forget(id.slot);
    return_to_field(world, id, position);
}

void leave_field(World& world, UnitId id) {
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

void return_to_field(World& world, UnitId id, Vec position) {
    Body& body = world.motion.bodies[id.slot];
    COHORT_ASSERT(!body.present());
    body.position = world.terrain.clamp(position);
    body.footing = Footing::Resting;
    world.motion.crowd.insert(world.motion.bodies, id.slot, tile_of(body.position));
    jostle(world.motion, id.slot);
    notice_body(world, body);
    world.combat.wakes_at[id.slot] = world.tick;
}

} // namespace cohort::engine
