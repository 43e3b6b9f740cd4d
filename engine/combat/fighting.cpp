#include "engine/combat/fighting.hpp"

#include "engine/combat/attack.hpp"
#include "engine/combat/building_attacks.hpp"
#include "engine/combat/damage.hpp"
#include "engine/combat/orders.hpp"
#include "engine/combat/reactions.hpp"
#include "engine/combat/targeting.hpp"
#include "engine/movement/routing.hpp"
#include "engine/movement/walking.hpp"
#include "engine/state/world.hpp"

#include <algorithm>
#include <utility>

namespace cohort::engine {
namespace {

/// Between a unit's looks for a target.
constexpr Tick kLookTicks = 10;
/// Buildings cost more to look for and do not run away, so only every few looks count them.
constexpr Tick kLooksPerBuildingLook = 4;

/// The next of the ticks on which this unit looks around. They differ from unit to unit.
Tick next_look(const World& world, const Unit& unit) {
    return world.tick + kLookTicks - (world.tick + unit.id.slot) % kLookTicks;
}

bool marches(OrderType order) {
    return order == OrderType::Move || order == OrderType::AttackMove || order == OrderType::Patrol;
}

bool names_target(OrderType order) {
    return order == OrderType::Attack || order == OrderType::Heal;
}

/// Whether it ever takes on a target that neither an order nor a blow has given it.
bool keeps_watch(const World& world, const Unit& unit) {
    const Temper temper = world.kind(unit).temper;
    return looks_for_fights(unit.order.type) && world.combat[unit.id].stance != Stance::Passive &&
           (world.stats(unit).heal_per_minute > 0 || temper == Temper::Soldier ||
            (temper == Temper::Civilian && unit.order.type != OrderType::Idle));
}

Target look_around(const World& world, const Unit& unit, bool at_buildings) {
    const Stats& stats = world.stats(unit);
    const Fixed reach = world.combat[unit.id].stance == Stance::StandGround
                            ? stats.range + kReachSlack
                            : std::max(Fixed::from_int(stats.sight_tiles), stats.range);
    if (stats.heal_per_minute > 0) {
        return pick_patient(world, unit, reach);
    }
    if (!stats.armed()) {
        return {};
    }
    return pick_target(world, unit,
                       {reach, leash_of(world, unit), post_of(world, unit), at_buildings});
}

/// Sets about the unit's order, at its start or after a fight on the way.
void take_up_order(World& world, const Unit& unit) {
    Fighter& fighter = world.combat.fighters[unit.id.slot];
    if (marches(unit.order.type)) {
        fighter.away = false;
        walk_to(world, unit.id, Goal::at(unit.order.point), unit.order.march);
    } else if (names_target(unit.order.type)) {
        take_on(world, unit, unit.order.target, Motive::Ordered);
    } else if (unit.order.type == OrderType::Idle && fighter.away &&
               leash_of(world, unit).raw > 0) {
        walk_to(world, unit.id, Goal::at(fighter.post));
    } else if (fighter.stance == Stance::StandGround) {
        hold_place(world, unit.id, true);
    }
}

/// Where an order that a wall has stopped was leading.
TileRect objective_of(const World& world, const Order& order) {
    if (const Building* building = world.buildings.find(order.target.building)) {
        return building->area;
    }
    const bool alive = world.units.contains(order.target.unit);
    return TileRect::square(tile_of(alive ? world.position(order.target.unit) : order.point), 1);
}

bool way_is_open(const World& world, const Unit& unit) {
    return can_walk_up_to(world, unit.owner, world.position(unit.id),
                          objective_of(world, unit.order));
}

/// Attacks what stands between a unit and its objective, if that is an enemy's.
bool start_breach(World& world, const Unit& unit) {
    if (!world.stats(unit).armed() || way_is_open(world, unit)) {
        return false;
    }
    const Vec dead_end = world.terrain.clamp(world.motion.walks[unit.id.slot].waypoint);
    const BuildingId wall =
        pick_breach(world, unit, dead_end, centre_of(objective_of(world, unit.order)));
    if (wall) {
        take_on(world, unit, wall, Motive::Breach);
    }
    return static_cast<bool>(wall);
}

void end_attack(World& world, const Unit& unit, AttackStatus::State how) {
    const Motive motive = world.combat[unit.id].motive;
    const bool blocked = how == AttackStatus::State::Blocked;
    break_off(world, unit);
    if (names_target(unit.order.type) && motive != Motive::Breach) {
        if (!blocked || motive != Motive::Ordered || !start_breach(world, unit)) {
            finish_order(world, unit.id);
        }
        return;
    }
    const Target next = keeps_watch(world, unit) && !blocked
                            ? look_around(world, unit, motive == Motive::Own)
                            : Target{};
    if (next) {
        take_on(world, unit, next, Motive::Own);
    } else {
        take_up_order(world, unit);
    }
}

/// A unit that chose its target changes it for a better one while it has nobody to hit, and
/// leaves a building for a unit.
void reconsider(World& world, const Unit& unit) {
    const Fighter& fighter = world.combat[unit.id];
    const Target target = fighter.weapon.target;
    if (fighter.motive == Motive::Ordered || fighter.winding_up) {
        return;
    }
    // One that is stuck far back in a crowd would only choose another that it cannot get at.
    const Walk& walk = world.motion.walks[unit.id.slot];
    const bool closing =
        world.motion[unit.id].under_way() && (walk.heedless == 0 || walk.nearest < kOneTile);
    if ((closing || target.building) && keeps_watch(world, unit)) {
        if (const Target better = look_around(world, unit, false); better && better != target) {
            take_on(world, unit, better, Motive::Own);
            return;
        }
    }
    if (fighter.motive == Motive::Breach && way_is_open(world, unit)) {
        break_off(world, unit);
        take_up_order(world, unit);
    }
}

/// At the end of the walk of a move, an attack-move or one way of a patrol.
void end_march(World& world, Unit& unit) {
    const bool stopped = walk_status(world, unit.id) == WalkStatus::Unreachable;
    if (stopped && unit.order.type == OrderType::AttackMove && start_breach(world, unit)) {
        return;
    }
    if (unit.order.type != OrderType::Patrol || !unit.queued.empty()) {
        finish_order(world, unit.id);
        return;
    }
    std::swap(unit.order.point, world.combat.fighters[unit.id.slot].patrol_end);
    unit.order.march = reversed(unit.order.march);
    take_up_order(world, unit);
}

/// For a unit with no target. Returns when it next needs attention, unless it has found one.
Tick carry_on(World& world, Unit& unit) {
    const bool walking = world.motion[unit.id].under_way();
    if (!walking && marches(unit.order.type)) {
        end_march(world, unit);
        return world.tick + 1;
    }
    world.combat.fighters[unit.id.slot].away &= walking;
    if (!keeps_watch(world, unit)) {
        return Combat::kAsleep;
    }
    const bool at_buildings = (world.tick + unit.id.slot) / kLookTicks % kLooksPerBuildingLook == 0;
    if (const Target target = look_around(world, unit, at_buildings)) {
        take_on(world, unit, target, Motive::Own);
    }
    return next_look(world, unit);
}

/// An idle unit that takes on an enemy tells those around it, and they tell theirs. Otherwise a
/// camp would go to meet an army one man at a time, as each came to see it.
void pass_the_word(World& world, const Unit& unit) {
    Fighter& fighter = world.combat.fighters[unit.id.slot];
    if (!std::exchange(fighter.has_news, false)) {
        return;
    }
    const Unit* enemy = world.units.find(fighter.weapon.target.unit);
    if (enemy != nullptr && may_attack(world, unit.owner, enemy->owner) &&
        world.motion[enemy->id].seen_by.contains(unit.owner)) {
        call_for_help(world, unit, *enemy);
    }
}

/// Returns when the unit next needs attention.
Tick attend(World& world, Unit& unit, Events& events) {
    const Fighter& fighter = world.combat[unit.id];
    Tick next = world.tick + 1;
    if (fighter.weapon.target) {
        reconsider(world, unit);
    } else {
        next = carry_on(world, unit);
    }
    // A second round lets it turn to its next target, or its next order, without a pause.
    for (std::int32_t round = 0; round < 2 && fighter.weapon.target; ++round) {
        const AttackStatus status = continue_attack(world, unit, events);
        if (status.state <= AttackStatus::State::Fighting) {
            pass_the_word(world, unit);
            return world.tick + status.next_in;
        }
        end_attack(world, unit, status.state);
        next = world.tick + (status.state == AttackStatus::State::Blocked ? kLookTicks : 1);
    }
    return next;
}

} // namespace

void begin_order(World& world, UnitId id) {
    const Unit& unit = world.units[id];
    Fighter& fighter = world.combat.fighters[id.slot];
    // Clicking again on the same enemy must not spoil the blow that is about to fall.
    if (names_target(unit.order.type) && fighter.winding_up &&
        fighter.weapon.target == unit.order.target) {
        fighter.motive = Motive::Ordered;
        return;
    }
    break_off(world, unit);
    fighter.away = false;
    fighter.patrol_end = world.position(id);
    if (world.motion[id].present()) {
        take_up_order(world, unit);
        world.combat.wakes_at[id.slot] = world.tick;
    }
}

void set_stance(World& world, UnitId id, Stance stance) {
    Fighter& fighter = world.combat.fighters[id.slot];
    const Unit& unit = world.units[id];
    fighter.stance = stance;
    if (!world.motion[id].present() || !looks_for_fights(unit.order.type)) {
        return;
    }
    if (fighter.weapon.target || unit.order.type == OrderType::Idle) {
        break_off(world, unit);
        fighter.away = false;
        take_up_order(world, unit);
    }
    world.combat.wakes_at[id.slot] = world.tick;
}

void engage(World& world, UnitId unit, Target target) {
    if (world.combat[unit].weapon.target != target) {
        take_on(world, world.units[unit], target, Motive::Ordered);
    }
}

bool may_attack(const World& world, Seat seat, Seat other) {
    return seat != other &&
           (seat == kNature || other == kNature || world.players[seat].foes.contains(other));
}

void fight(World& world, Events& events) {
    land_projectiles(world, events);
    const Tick now = world.tick;
    const std::span<Tick> wakes_at{world.combat.wakes_at};
    // Each tick goes the other way, so that the older of two units does not always strike first.
    const bool backwards = now % 2 != 0;
    for (std::size_t index = 0; index < wakes_at.size(); ++index) {
        const std::size_t slot = backwards ? wakes_at.size() - 1 - index : index;
        if (wakes_at[slot] <= now) {
            wakes_at[slot] = world.motion.bodies[slot].present()
                                 ? attend(world, world.units.at_slot(slot), events)
                                 : Combat::kAsleep;
        }
    }
    run_building_attacks(world, events);
}

} // namespace cohort::engine
