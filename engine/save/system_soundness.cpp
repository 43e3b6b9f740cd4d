#include "engine/save/soundness.hpp"

#include "engine/state/world.hpp"

#include <algorithm>

// A snapshot may come from anybody. Whatever a system later uses as an index, or adds up without
// looking, is checked here once.

namespace cohort::engine {
namespace {

constexpr Fixed kLongestWay = Fixed::from_int(16 * kMaxMapSide);
constexpr Tick kLatestTick = INT32_MAX / 2;
constexpr std::int32_t kWidestBearing = 1 << 28;

bool sound_point(const World& world, Vec point) {
    return world.terrain.contains(tile_of(point));
}

bool sound_length(Fixed length, Fixed most) {
    return length >= -most && length <= most;
}

bool sound_tick(Tick tick) {
    return tick >= Fighter::kNever && tick <= kLatestTick;
}

bool sound_seat(const World& world, Seat seat) {
    return seat.number <= world.setup->seats.size();
}

bool sound_body(const World& world, const Body& body, const Unit& unit) {
    const bool as_its_unit = !unit.alive || (body.owner == unit.owner && body.kind == unit.kind);
    return as_its_unit && body.present() == (unit.alive && !unit.inside) &&
           (body.present() || body.seen_by.empty()) && sound_seat(world, body.owner) &&
           sound_point(world, body.position) && sound_length(body.velocity.x, kOneTile) &&
           sound_length(body.velocity.y, kOneTile) && body.radius() <= kMaxBodyRadius &&
           body.facing < kFacings;
}

bool sound_walk(const World& world, const Walk& walk) {
    const Motion& motion = world.motion;
    const bool on_route = walk.route == kNotPooled ||
                          (walk.route < motion.routes.size() && walk.leg <= walk.last_leg &&
                           walk.last_leg < motion.routes[walk.route].points.size());
    return on_route && (walk.march == kNotPooled || walk.march < motion.marches.size()) &&
           walk.goal.unit.slot < motion.bodies.size() && sound_point(world, walk.goal.point) &&
           walk.goal.side <= limits::kBuildingTiles && sound_point(world, walk.waypoint) &&
           sound_length(walk.goal.reach, Fixed::from_int(kMaxMapSide)) &&
           sound_length(walk.beyond, kLongestWay) && sound_length(walk.pace, kOneTile) &&
           sound_length(walk.nearest, kLongestWay) && walk.hand >= -1 && walk.hand <= 1;
}

bool sound_route(const World& world, const SharedRoute& route) {
    return sound_point(world, route.start) && sound_point(world, route.goal) &&
           sound_length(route.beyond, kLongestWay) && sound_tick(route.found_at) &&
           std::ranges::all_of(route.points, [&](Vec point) { return sound_point(world, point); });
}

bool sound_march(const March& march) {
    const TileRect bearings = TileRect{}.grown(kWidestBearing);
    return sound_length(march.pace, kOneTile) && sound_length(march.mean_left, kLongestWay) &&
           march.sum_left >= 0 && march.sum_left <= std::int64_t{kLongestWay.raw} * march.counted &&
           bearings.contains(march.bearing);
}

/// Whether each entry of a pool counts the walks that name it, or it would be reused under them.
bool counts_add_up(const auto& pool, const std::vector<Walk>& walks, PoolIndex Walk::* index) {
    std::vector<std::uint16_t> counts(pool.size());
    for (const Walk& walk : walks) {
        if (walk.*index != kNotPooled) {
            ++counts[walk.*index];
        }
    }
    return pool.size() <= walks.size() &&
           std::ranges::equal(pool, counts, {}, [](const auto& entry) { return entry.walkers; });
}

bool sound_motion(const World& world) {
    const Motion& motion = world.motion;
    const std::size_t slots = world.units.slot_count();
    if (motion.bodies.size() != slots || motion.walks.size() != slots) {
        return false;
    }
    for (std::size_t slot = 0; slot < slots; ++slot) {
        if (!sound_body(world, motion.bodies[slot], world.units.at_slot(slot)) ||
            !sound_walk(world, motion.walks[slot])) {
            return false;
        }
    }
    return std::ranges::all_of(
               motion.routes,
               [&](const SharedRoute& route) { return sound_route(world, route); }) &&
           std::ranges::all_of(motion.marches, sound_march) &&
           counts_add_up(motion.routes, motion.walks, &Walk::route) &&
           counts_add_up(motion.marches, motion.walks, &Walk::march);
}

bool sound_combat(const World& world) {
    const Combat& combat = world.combat;
    const Rules& rules = *world.rules;
    const auto sound_fighter = [&](const Fighter& fighter) {
        return sound_point(world, fighter.post) && sound_point(world, fighter.patrol_end) &&
               sound_tick(fighter.swung_at) && sound_tick(fighter.weapon.ready_at);
    };
    const auto sound_projectile = [&](const Projectile& shot) {
        const Striker& striker = shot.striker;
        return sound_point(world, shot.from) && sound_point(world, shot.to) &&
               rules.projectiles.contains(shot.kind) && sound_seat(world, striker.seat) &&
               sound_tick(shot.launched_at) && sound_tick(shot.lands_at) &&
               shot.launched_at < shot.lands_at &&
               (striker.unit_kind ? rules.units.contains(striker.unit_kind)
                                  : rules.buildings.contains(striker.building_kind));
    };
    return combat.fighters.size() == world.units.slot_count() &&
           combat.wakes_at.size() == world.units.slot_count() &&
           std::ranges::all_of(combat.fighters, sound_fighter) &&
           std::ranges::all_of(combat.projectiles, sound_projectile);
}

bool sound_sight(const World& world) {
    const Sight& sight = world.sight;
    const TileRect map = world.terrain.bounds();
    return std::ranges::all_of(sight.team_of,
                               [&](std::uint8_t team) { return team < sight.teams.size(); }) &&
           std::ranges::all_of(sight.teams,
                               [&](const TeamSight& team) {
                                   return team.visible.bounds() == map &&
                                          team.explored.bounds() == map;
                               }) &&
           std::ranges::all_of(sight.glimpses,
                               [&](const Glimpse& glimpse) { return map.contains(glimpse.tile); });
}

} // namespace

bool systems_are_sound(const World& world) {
    return sound_motion(world) && sound_combat(world) && sound_sight(world);
}

} // namespace cohort::engine
