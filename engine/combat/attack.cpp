#include "engine/combat/attack.hpp"

#include "engine/combat/damage.hpp"
#include "engine/combat/fighting.hpp"
#include "engine/combat/targeting.hpp"
#include "engine/movement/routing.hpp"
#include "engine/movement/walking.hpp"
#include "engine/sight/fog_of_war.hpp"
#include "engine/sight/lag_compensation.hpp"
#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

using State = AttackStatus::State;

constexpr Fixed kDefensiveLeash = Fixed::from_int(5);
constexpr Fixed kCivilianLeash = Fixed::from_int(3);
constexpr Fixed kAnimalLeash = Fixed::from_int(10);
/// A blow that has begun still lands on a target that has got this far out of reach.
constexpr Fixed kLunge = Fixed::from_ratio(3, 4);
/// A target that was jostled this far out of reach is not worth a step.
constexpr Fixed kStretch = Fixed::from_ratio(1, 10);
/// A target of its own choosing is let go this far beyond a unit's sight.
constexpr Fixed kOutOfMind = Fixed::from_int(14);
/// Between looks at a target that is out of reach or that it waits to strike again.
constexpr Tick kWatchTicks = 10;
constexpr Tick kHealingTicks = kTicksPerSecond;
constexpr Tick kTicksPerMinute = 60 * kTicksPerSecond;

Goal goal_for(const World& world, const Unit& unit, Target target) {
    const Fixed range = world.stats(unit).range;
    Goal goal = target.unit ? Goal::near(target.unit, range)
                            : Goal::near(world.buildings[target.building].area, range);
    goal.keeps_rank = !world.kind(unit).projectile && unit.order.type != OrderType::Gather;
    return goal;
}

bool is_patient(const World& world, const Unit& healer, Target target) {
    return world.stats(healer).heal_per_minute > 0 && target.unit &&
           world.allies(healer.owner).contains(owner_of(world, target));
}

/// Whether the target is there, and the unit may still do to it what it means to.
bool stands(const World& world, const Unit& unit, Target target) {
    if (target.unit ? !world.units.contains(target.unit) || !world.motion[target.unit].present()
                    : !world.buildings.contains(target.building)) {
        return false;
    }
    if (is_patient(world, unit, target)) {
        const Unit& patient = world.units[target.unit];
        return patient.hp < world.stats(patient).hit_points;
    }
    return may_attack(world, unit.owner, owner_of(world, target));
}

void heal(World& world, const Unit& healer, Unit& patient) {
    // A difference of running totals, so that no rate is lost to rounding.
    const auto given_by = [&](std::int64_t tick) {
        return tick * world.stats(healer).heal_per_minute / kTicksPerMinute;
    };
    const auto amount =
        static_cast<std::int32_t>(given_by(world.tick + kHealingTicks) - given_by(world.tick));
    patient.hp = std::min(patient.hp + amount, world.stats(patient).hit_points);
}

void release(World& world, const Unit& unit, Fixed shortfall, Events& events) {
    const Target target = world.combat[unit.id].weapon.target;
    if (is_patient(world, unit, target)) {
        heal(world, unit, world.units[target.unit]);
    } else if (world.kind(unit).projectile) {
        shoot(world, striker_of(unit), world.position(unit.id), target,
              std::max(world.stats(unit).shots, 1), events);
    } else if (shortfall <= kLunge) {
        strike(world, unit, target, events);
    }
}

/// Stands and strikes as often as the weapon allows.
AttackStatus trade_blows(World& world, const Unit& unit, Fighter& fighter) {
    const UnitKind& kind = world.kind(unit);
    const Target target = fighter.weapon.target;
    const Body& body = world.motion[unit.id];
    if (body.under_way()) {
        halt(world, unit.id);
    }
    // Shooters give way, or those behind could not come into range.
    hold_place(world, unit.id,
               world.stats(unit).range < kOneTile || fighter.stance == Stance::StandGround);
    const Vec mark = mark_on(world, target, body.position);
    face(world, unit.id, mark);
    if (world.tick < fighter.weapon.ready_at) {
        return {State::Fighting, std::min(fighter.weapon.ready_at - world.tick, kWatchTicks)};
    }
    if (kind.friendly_fire && fighter.motive == Motive::Own &&
        endangers_friends(world, unit, mark)) {
        return {};
    }
    fighter.swung_at = world.tick;
    fighter.winding_up = true;
    fighter.weapon.ready_at =
        world.tick +
        (is_patient(world, unit, target) ? kHealingTicks : world.stats(unit).reload_ticks);
    return {State::Fighting, std::max(kind.windup_ticks, 1)};
}

/// Walks to where a target was last seen. It is given up if it is not in view from there.
AttackStatus search_fog(World& world, const Unit& unit, Fighter& fighter) {
    if (!fighter.searching) {
        const auto place = last_seen(world, fighter.weapon.target.unit, unit.owner);
        if (fighter.motive != Motive::Ordered) {
            return {};
        }
        fighter.searching = true;
        walk_to(world, unit.id, Goal::at(place.value_or(unit.order.point)));
    }
    return world.motion[unit.id].under_way() ? AttackStatus{State::Closing, kSightPeriodTicks}
                                             : AttackStatus{};
}

/// Gets far enough from a target to shoot at it.
AttackStatus back_off(World& world, const Unit& unit, const Fighter& fighter, Fixed wanting) {
    const Body& body = world.motion[unit.id];
    if (fighter.motive == Motive::Own) {
        return {};
    }
    if (!body.under_way()) {
        const Bearing away =
            polar(body.position - mark_on(world, fighter.weapon.target, body.position)).bearing;
        walk_to(world, unit.id,
                Goal::at(world.terrain.clamp(body.position + along(away, wanting + kHalfTile))));
    }
    return {State::Closing, kWatchTicks};
}

bool worth_following(const World& world, const Unit& unit, const Fighter& fighter,
                     Fixed shortfall) {
    const Vec position = world.position(unit.id);
    return fighter.motive != Motive::Own ||
           (fighter.stance != Stance::StandGround &&
            shortfall < Fixed::from_int(world.stats(unit).sight_tiles) + kOutOfMind &&
            within_leash(world, unit, mark_on(world, fighter.weapon.target, position)));
}

AttackStatus close_in(World& world, const Unit& unit, Fighter& fighter, const Goal& goal,
                      Fixed shortfall) {
    const Walk& walk = world.motion.walks[unit.id.slot];
    const bool set_out = walk.goal.kind == goal.kind &&
                         (goal.unit ? walk.goal.unit == goal.unit : walk.goal.point == goal.point);
    if (set_out && walk.status == WalkStatus::Unreachable) {
        return {State::Blocked};
    }
    if (!set_out || walk.status != WalkStatus::Walking) {
        walk_to(world, unit.id, goal);
    }
    fighter.searching = false;
    // The end of the walk wakes it in any case. Further off, a better target is less urgent.
    return {State::Closing, shortfall > kOneTile ? 2 * kWatchTicks : kWatchTicks};
}

} // namespace

Fixed leash_of(const World& world, const Unit& unit) {
    switch (world.kind(unit).temper) {
    case Temper::Soldier:
        return world.combat[unit.id].stance == Stance::Defensive
                   ? kDefensiveLeash + world.stats(unit).range
                   : Fixed{};
    case Temper::Civilian:
        return kCivilianLeash + world.stats(unit).range;
    default:
        return kAnimalLeash;
    }
}

Vec post_of(const World& world, const Unit& unit) {
    const Fighter& fighter = world.combat[unit.id];
    return fighter.away ? fighter.post : world.position(unit.id);
}

bool within_leash(const World& world, const Unit& unit, Vec point) {
    const Fixed leash = leash_of(world, unit);
    return leash.raw == 0 || within(point, post_of(world, unit), leash);
}

void take_on(World& world, const Unit& unit, Target target, Motive motive) {
    Fighter& fighter = world.combat.fighters[unit.id.slot];
    fighter.post = post_of(world, unit);
    fighter.away = motive == Motive::Own;
    fighter.weapon.target = target;
    fighter.motive = motive;
    fighter.has_news = motive == Motive::Own && unit.order.type == OrderType::Idle;
    fighter.searching = false;
    fighter.call_off_blow();
    world.combat.wakes_at[unit.id.slot] = world.tick;
}

void break_off(World& world, const Unit& unit) {
    Fighter& fighter = world.combat.fighters[unit.id.slot];
    fighter.weapon.target = {};
    fighter.searching = false;
    fighter.call_off_blow();
    halt(world, unit.id);
}

AttackStatus continue_attack(World& world, const Unit& unit, Events& events) {
    Fighter& fighter = world.combat.fighters[unit.id.slot];
    const Target target = fighter.weapon.target;
    if (!stands(world, unit, target)) {
        return {};
    }
    const Goal goal = goal_for(world, unit, target);
    const Fixed shortfall = way_to_goal(world.motion, world.motion[unit.id], goal).length;
    if (fighter.winding_up) {
        const Tick left = fighter.swung_at + world.kind(unit).windup_ticks - world.tick;
        if (left > 0) {
            return {State::Fighting, left};
        }
        fighter.winding_up = false;
        release(world, unit, shortfall, events);
        return {State::Fighting, std::clamp(fighter.weapon.ready_at - world.tick, 1, kWatchTicks)};
    }
    if (target.unit && unit.owner != kNature &&
        !world.motion[target.unit].seen_by.contains(unit.owner)) {
        return search_fog(world, unit, fighter);
    }
    const Stats& stats = world.stats(unit);
    if (const Fixed wanting = stats.min_range - (shortfall + stats.range + kReachSlack);
        stats.min_range.raw > 0 && wanting.raw > 0) {
        return back_off(world, unit, fighter, wanting);
    }
    if (shortfall <= (world.motion[unit.id].under_way() ? Fixed{} : kStretch)) {
        return trade_blows(world, unit, fighter);
    }
    return worth_following(world, unit, fighter, shortfall)
               ? close_in(world, unit, fighter, goal, shortfall)
               : AttackStatus{};
}

} // namespace cohort::engine
