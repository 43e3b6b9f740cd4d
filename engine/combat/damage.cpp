#include "engine/combat/damage.hpp"

#include "engine/combat/deaths.hpp"
#include "engine/combat/fighting.hpp"
#include "engine/combat/reactions.hpp"
#include "engine/movement/directions.hpp"
#include "engine/sight/fog_of_war.hpp"
#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

constexpr std::int32_t kWholePercent = 100;
/// For an arrow that hits somebody it was not meant for, and at the rim of a splash.
constexpr std::int32_t kGlancingPercent = 50;
/// A projectile that comes down this near to a body's edge hits it.
constexpr Fixed kHitSlack = Fixed::from_ratio(1, 10);
/// A bad shot is off by this, and by up to `kScatterPercent` of its flight more.
constexpr Fixed kLeastScatter = Fixed::from_ratio(2, 5);
constexpr std::int32_t kScatterPercent = 15;
/// The good shots of a volley are this far apart, so that each is seen.
constexpr Fixed kVolleySpread = Fixed::from_ratio(1, 8);
/// The most units that one splash hurts.
constexpr std::size_t kMostSplashed = 128;

const Stats& stats_of(const World& world, const Striker& striker) {
    const SeatStats& stats = world.stats(striker.seat);
    return striker.unit_kind ? stats[striker.unit_kind] : stats[striker.building_kind];
}

const EntityKind& kind_of(const World& world, const Striker& striker) {
    if (striker.unit_kind) {
        return (*world.rules)[striker.unit_kind];
    }
    return (*world.rules)[striker.building_kind];
}

Event event_from(const Striker& striker, EventType type, Vec position) {
    return {.type = type,
            .seat = striker.seat,
            .subject = striker.who,
            .position = position,
            .unit_kind = striker.unit_kind,
            .building_kind = striker.building_kind};
}

std::int32_t harm(const World& world, const Striker& striker, const auto& victim,
                  std::int32_t percent) {
    const std::int32_t whole = damage(stats_of(world, striker).attack, world.kind(victim).classes,
                                      world.stats(victim).armour);
    return std::max(1, whole * percent / kWholePercent);
}

void hurt(World& world, const Striker& striker, Unit& victim, std::int32_t percent,
          Events& events) {
    victim.hp -= harm(world, striker, victim, percent);
    const bool by_friend = world.allies(victim.owner).contains(striker.seat);
    if (!by_friend) {
        events.emplace_back(event_about(world, EventType::Attacked, victim)).other = striker.seat;
    }
    if (victim.hp <= 0) {
        kill_unit(world, victim.id, by_friend ? kNature : striker.seat, events);
    } else if (!by_friend) {
        react_to_attack(world, victim, striker.who);
    }
}

void hurt(World& world, const Striker& striker, Building& victim, std::int32_t percent,
          Events& events) {
    victim.hp -= harm(world, striker, victim, percent);
    events.emplace_back(event_about(EventType::Attacked, victim)).other = striker.seat;
    if (victim.hp <= 0) {
        destroy_building(world, victim.id, striker.seat, events);
    }
}

bool touches(const Body& body, Vec point, Fixed reach) {
    return body.present() && within(body.position, point, body.radius() + reach);
}

TileRect tiles_near(Vec point, Fixed reach) {
    const Vec corner{reach + kHalfTile, reach + kHalfTile};
    return {tile_of(point - corner), tile_of(point + corner) + Tile{1, 1}};
}

/// Hurts everything around `point` but `spared`, and returns how many that was.
std::int32_t splash(World& world, const Striker& striker, Vec point, Target spared,
                    Events& events) {
    const Fixed radius = stats_of(world, striker).splash_radius;
    const SeatSet foes = world.players[striker.seat].foes;
    const SeatSet victims =
        kind_of(world, striker).friendly_fire ? foes | world.allies(striker.seat) : foes;
    // Listed first, since deaths change the grid.
    InlineVector<Target, kMostSplashed> caught;
    const auto add = [&](Target target) {
        if (target != spared && target != striker.who && !caught.full() &&
            std::ranges::find(caught, target) == caught.end()) {
            caught.push_back(target);
        }
    };
    const TileRect around = tiles_near(point, radius).clipped_to(world.terrain.bounds());
    world.motion.crowd.each_in(world.motion.bodies, around, [&](UnitSlot slot) {
        const Body& body = world.motion.bodies[slot];
        if (victims.contains(body.owner) && touches(body, point, radius)) {
            add(world.units.at_slot(slot).id);
        }
    });
    around.each([&](Tile tile) {
        const Building* building = world.building_at(tile);
        if (building != nullptr && building->started() && foes.contains(building->owner) &&
            distance_squared(building->area, point) <= squared(radius)) {
            add(building->id);
        }
    });
    for (const Target target : caught) {
        if (Unit* unit = world.units.find(target.unit)) {
            const bool square = touches(world.motion[unit->id], point, div_trunc(radius, 2));
            hurt(world, striker, *unit, square ? kWholePercent : kGlancingPercent, events);
        } else if (Building* building = world.buildings.find(target.building)) {
            hurt(world, striker, *building, kGlancingPercent, events);
        }
    }
    return static_cast<std::int32_t>(caught.size());
}

/// Hurts the projectile's own target, if that is where it comes down.
bool hit_target(World& world, const Projectile& shot, Events& events) {
    if (Unit* unit = world.units.find(shot.target.unit);
        unit != nullptr && touches(world.motion[unit->id], shot.to, kHitSlack)) {
        hurt(world, shot.striker, *unit, kWholePercent, events);
        return true;
    }
    if (Building* building = world.buildings.find(shot.target.building);
        building != nullptr && distance_squared(building->area, shot.to) <= squared(kHitSlack)) {
        hurt(world, shot.striker, *building, kWholePercent, events);
        return true;
    }
    return false;
}

bool hit_bystander(World& world, const Projectile& shot, Events& events) {
    const SeatSet foes = world.players[shot.striker.seat].foes;
    UnitSlot hit = kNoSlot;
    world.motion.crowd.each_in(world.motion.bodies, tiles_near(shot.to, {}), [&](UnitSlot slot) {
        const Body& body = world.motion.bodies[slot];
        hit = foes.contains(body.owner) && touches(body, shot.to, {}) ? slot : hit;
    });
    if (hit != kNoSlot) {
        hurt(world, shot.striker, world.units.at_slot(hit), kGlancingPercent, events);
    }
    return hit != kNoSlot;
}

void land(World& world, const Projectile& shot, Events& events) {
    const bool on_target = hit_target(world, shot, events);
    std::int32_t hits = on_target ? 1 : 0;
    if (stats_of(world, shot.striker).splash_radius.raw > 0) {
        hits += splash(world, shot.striker, shot.to, on_target ? shot.target : Target{}, events);
    } else if (!on_target && hit_bystander(world, shot, events)) {
        hits = 1;
    }
    Event& event = events.emplace_back(event_from(shot.striker, EventType::Landed, shot.to));
    event.projectile = shot.kind;
    event.amount = hits;
}

Tick flight_ticks(Vec from, Vec to, Fixed speed) {
    return std::max(1, polar(to - from).length.raw / std::max(speed.raw, 1));
}

/// Where a shooter expects a walking target to be. A flat shot meets whoever walks along its line,
/// so that much is always allowed for; a lobbed one, and movement across the line, take skill.
Vec lead(const Body& target, Vec from, const Stats& stats, Fixed speed) {
    const Tick ticks = std::min(flight_ticks(from, target.position, speed), 10 * kTicksPerSecond);
    const Vec travel = target.velocity * ticks;
    const Vec line = along(polar(target.position - from).bearing, kOneTile);
    const Vec in_line = stats.splash_radius.raw > 0
                            ? Vec{}
                            : scale_trunc(line, dot(travel, line) / Fixed::kOne, Fixed::kOne);
    return target.position + in_line +
           scale_trunc(travel - in_line, stats.lead_percent, kWholePercent);
}

Vec scatter(Random& random, const Stats& stats, Fixed flight, bool first_of_volley) {
    const bool good = random.chance(stats.accuracy_percent);
    if (good && first_of_volley) {
        return {};
    }
    const auto bearing = static_cast<Bearing>(random.below(kFullTurn));
    if (good) {
        return along(bearing, kVolleySpread);
    }
    return along(bearing,
                 kLeastScatter + scale_trunc(flight, random.below(kScatterPercent), kWholePercent));
}

} // namespace

Striker striker_of(const Unit& unit) {
    return {.who = unit.id, .seat = unit.owner, .unit_kind = unit.kind};
}

Striker striker_of(const Building& building) {
    return {.who = building.id, .seat = building.owner, .building_kind = building.kind};
}

Vec mark_on(const World& world, Target target, Vec from) {
    if (target.unit) {
        return world.position(target.unit);
    }
    // A little inside the wall, so that a shot is seen to hit it.
    const TileRect area = world.buildings[target.building].area;
    const Vec edge = nearest_point(area, from);
    return edge + scale_trunc(centre_of(area) - edge, 1, 2);
}

Seat owner_of(const World& world, Target target) {
    return target.unit ? world.motion[target.unit].owner : world.buildings[target.building].owner;
}

void strike(World& world, const Unit& attacker, Target target, Events& events) {
    const Striker striker = striker_of(attacker);
    const Vec mark = mark_on(world, target, world.position(attacker.id));
    events.push_back(event_from(striker, EventType::Struck, mark));
    if (target.unit) {
        hurt(world, striker, world.units[target.unit], kWholePercent, events);
    } else {
        hurt(world, striker, world.buildings[target.building], kWholePercent, events);
    }
    if (stats_of(world, striker).splash_radius.raw > 0) {
        splash(world, striker, mark, target, events);
    }
}

void shoot(World& world, const Striker& striker, Vec from, Target target, std::int32_t shots,
           Events& events) {
    const Stats& stats = stats_of(world, striker);
    const ProjectileKindId kind = kind_of(world, striker).projectile;
    const Fixed speed = (*world.rules)[kind].speed_per_tick;
    const Vec aim = target.unit && world.motion[target.unit].moving()
                        ? lead(world.motion[target.unit], from, stats, speed)
                        : mark_on(world, target, from);
    const Fixed flight = polar(aim - from).length;
    for (std::int32_t shot = 0; shot < shots; ++shot) {
        const Vec to = world.terrain.clamp(aim + scatter(world.random, stats, flight, shot == 0));
        world.combat.projectiles.push_back({.from = from,
                                            .to = to,
                                            .launched_at = world.tick,
                                            .lands_at = world.tick + flight_ticks(from, to, speed),
                                            .target = target,
                                            .striker = striker,
                                            .kind = kind});
    }
    events.emplace_back(event_from(striker, EventType::Shot, from)).projectile = kind;
    give_away(world, tile_of(from), owner_of(world, target));
}

void land_projectiles(World& world, Events& events) {
    std::vector<Projectile>& flying = world.combat.projectiles;
    for (std::size_t index = 0; index < flying.size();) {
        if (flying[index].lands_at > world.tick) {
            ++index;
            continue;
        }
        land(world, flying[index], events);
        flying[index] = flying.back();
        flying.pop_back();
    }
}

} // namespace cohort::engine
