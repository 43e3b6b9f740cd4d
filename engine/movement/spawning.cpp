#include "engine/movement/spawning.hpp"

#include "engine/core/assert.hpp"
#include "engine/movement/standing_room.hpp"
#include "engine/sight/fog_of_war.hpp"
#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// Makes a new unit's entry in each array that runs parallel to the world's units.
void reset_slot(World& world, UnitId id, std::uint8_t facing) {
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
    reset_slot(world, unit.id, facing);
    put_on_map(world, unit.id, position);
    return unit.id;
}

void put_on_map(World& world, UnitId id, Vec position) {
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
