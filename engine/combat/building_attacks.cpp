#include "engine/combat/building_attacks.hpp"

#include "engine/combat/damage.hpp"
#include "engine/combat/fighting.hpp"
#include "engine/combat/targeting.hpp"
#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// Each building is attended to on one tick in this many.
constexpr std::size_t kDefencePeriodTicks = 5;

bool in_field_of_fire(const World& world, const Building& building, UnitId target) {
    if (!world.units.contains(target)) {
        return false;
    }
    const Body& body = world.motion[target];
    const Stats& stats = world.stats(building);
    const std::int64_t away = distance_squared(building.area, body.position);
    return body.seen_by.contains(building.owner) && may_attack(world, building.owner, body.owner) &&
           away <= squared(stats.range + body.radius()) && away >= squared(stats.min_range);
}

void defend(World& world, const Building& building, Weapon& weapon, Events& events) {
    const std::int32_t shots = volley_of(world, building);
    if (shots == 0) {
        return;
    }
    if (!in_field_of_fire(world, building, weapon.target.unit)) {
        weapon.target = pick_target(world, building);
    }
    if (weapon.target) {
        weapon.ready_at = world.tick + world.stats(building).reload_ticks;
        shoot(world, striker_of(building), centre_of(building.area), weapon.target, shots, events);
    }
}

} // namespace

std::int32_t volley_of(const World& world, const Building& building) {
    const BuildingKind& kind = world.kind(building);
    if (!kind.projectile || !building.finished()) {
        return 0;
    }
    const std::int32_t own = world.stats(building).shots;
    std::int32_t shots = own;
    for (const UnitId unit : building.garrison) {
        shots += world.kind(world.units[unit]).garrison_shots;
    }
    return std::min(shots, std::max(kind.max_shots, own));
}

void aim_building(World& world, BuildingId building, Target target) {
    world.combat.defences.resize(world.buildings.slot_count());
    world.combat.defences[building.slot].target = target.unit;
}

void run_building_attacks(World& world, Events& events) {
    std::vector<Weapon>& weapons = world.combat.defences;
    weapons.resize(world.buildings.slot_count());
    for (std::size_t slot = static_cast<std::size_t>(world.tick) % kDefencePeriodTicks;
         slot < weapons.size(); slot += kDefencePeriodTicks) {
        const Building& building = world.buildings.at_slot(slot);
        if (!building.alive) {
            weapons[slot] = {};
        } else if (weapons[slot].ready_at <= world.tick) {
            defend(world, building, weapons[slot], events);
        }
    }
}

} // namespace cohort::engine
