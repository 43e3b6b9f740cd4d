#include "engine/combat/reactions.hpp"

#include "engine/combat/attack.hpp"
#include "engine/combat/orders.hpp"
#include "engine/movement/directions.hpp"
#include "engine/movement/walking.hpp"
#include "engine/state/world.hpp"

namespace cohort::engine {
namespace {

constexpr Fixed kFlightDistance = Fixed::from_int(3);
constexpr std::int32_t kEarshotTiles = 3;
/// However far word is passed on, it brings nobody from further than this.
constexpr Fixed kFurthestAnswer = Fixed::from_int(18);

/// Runs as straight away from `danger` as the ground allows.
void flee(World& world, const Unit& unit, Vec danger) {
    const Vec position = world.position(unit.id);
    const Bearing away = polar(position - danger).bearing;
    for (const std::int32_t eighths : {0, 1, -1, 2, -2}) {
        const Vec refuge =
            position + along(turned(away, eighths * kBearingsPerFacing), kFlightDistance);
        if (world.paths.line_walkable(position, refuge, unit.owner)) {
            walk_to(world, unit.id, Goal::at(refuge));
            return;
        }
    }
}

/// Whether a unit is free to go for an attacker, and inclined to.
bool would_answer(const World& world, const Unit& unit, const Unit& attacker) {
    const Fighter& fighter = world.combat[unit.id];
    const UnitKind& kind = world.kind(unit);
    const bool free = !fighter.weapon.target ||
                      (fighter.weapon.target.building && fighter.motive != Motive::Ordered);
    return free && looks_for_fights(unit.order.type) && fighter.stance <= Stance::Defensive &&
           world.stats(unit).armed() &&
           (kind.only_attacks == 0 || (kind.only_attacks & world.kind(attacker).classes) != 0) &&
           within(world.position(unit.id), world.position(attacker.id), kFurthestAnswer) &&
           within_leash(world, unit, world.position(attacker.id)) &&
           world.paths.connected(tile_of(world.position(unit.id)),
                                 tile_of(world.position(attacker.id)), unit.owner);
}

/// A gatherer puts its work aside for the length of the fight.
void down_tools(World& world, Unit& worker, const Unit& attacker) {
    if (worker.queued.size() < kMaxQueuedOrders) {
        worker.queued.insert(worker.queued.begin(), worker.order);
        replace_order(world, worker.id,
                      {.type = OrderType::Attack,
                       .point = world.position(attacker.id),
                       .target = attacker.id});
        take_on(world, worker, attacker.id, Motive::Own);
    }
}

void react_as_civilian(World& world, Unit& victim, const Unit& attacker) {
    const Fighter& fighter = world.combat[victim.id];
    if (fighter.weapon.target) {
        return;
    }
    call_for_help(world, victim, attacker);
    // It would never catch an archer.
    if (world.kind(attacker).projectile || !world.stats(victim).armed()) {
        if (victim.order.type == OrderType::Idle && !world.motion[victim.id].under_way() &&
            fighter.stance <= Stance::Defensive) {
            flee(world, victim, world.position(attacker.id));
        }
    } else if (would_answer(world, victim, attacker)) {
        take_on(world, victim, attacker.id, Motive::Own);
    } else if (victim.order.type == OrderType::Gather && fighter.stance <= Stance::Defensive) {
        down_tools(world, victim, attacker);
    }
}

} // namespace

void call_for_help(World& world, const Unit& caller, const Unit& enemy) {
    const TileRect earshot =
        TileRect::square(tile_of(world.position(caller.id)), 1).grown(kEarshotTiles);
    world.motion.crowd.each_in(world.motion.bodies, earshot, [&](UnitSlot slot) {
        const Unit& unit = world.units.at_slot(slot);
        if (world.allies(caller.owner).contains(unit.owner) &&
            world.kind(unit).temper == Temper::Soldier && would_answer(world, unit, enemy)) {
            take_on(world, unit, enemy.id, Motive::Own);
        }
    });
}

void react_to_attack(World& world, Unit& victim, Target attacker) {
    const Unit* enemy = world.units.find(attacker.unit);
    if (enemy == nullptr || !world.motion[enemy->id].present()) {
        return;
    }
    switch (world.kind(victim).temper) {
    case Temper::Timid:
        if (!world.motion[victim.id].under_way()) {
            flee(world, victim, world.position(enemy->id));
        }
        break;
    case Temper::Civilian:
        react_as_civilian(world, victim, *enemy);
        break;
    default:
        if (would_answer(world, victim, *enemy)) {
            take_on(world, victim, enemy->id, Motive::Own);
            call_for_help(world, victim, *enemy);
        } else if (victim.order.type == OrderType::Idle) {
            call_for_help(world, victim, *enemy);
        }
    }
}

} // namespace cohort::engine
