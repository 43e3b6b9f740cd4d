#include "engine/movement/walking.hpp"

#include "engine/movement/group_pace.hpp"
#include "engine/movement/routing.hpp"
#include "engine/movement/steering.hpp"
#include "engine/sight/fog_of_war.hpp"
#include "engine/state/world.hpp"

namespace cohort::engine {
namespace {

constexpr Fixed kOnTheSpot = Fixed::from_ratio(1, 32);
/// A walker aims this far inside its reach, so that rounding leaves it there.
constexpr Fixed kOvershoot = Fixed::from_ratio(1, 20);
/// Coming less near than this is no progress.
constexpr Fixed kProgress = Fixed::from_ratio(1, 32);
constexpr Fixed kEndless = Fixed::from_int(12 * kMaxMapSide);

// Patience is counted in steerings without progress, five to the second.
constexpr std::uint8_t kStallsToSqueeze = 5;
constexpr std::uint8_t kStallsToGiveUpOnObstacles = 75;
constexpr std::uint8_t kStallsToGiveUp = 250;
/// For each tile that is left, before a walker settles for where it is.
constexpr std::int32_t kStallsPerTile = 4;
constexpr Fixed kNearEnough = Fixed::from_int(3);

void stand(Body& body, Footing footing) {
    body.footing = footing;
    body.velocity = {};
    body.stride = 0;
}

void end_walk(Motion& motion, UnitSlot slot, WalkStatus status) {
    Body& body = motion.bodies[slot];
    Walk& walk = motion.walks[slot];
    leave_route(motion, walk);
    leave_march(motion, walk);
    walk.status = status;
    if (!body.present() || body.footing == Footing::Leaving) {
        return;
    }
    walk.stalls = 0;
    if (status == WalkStatus::Arrived && walk.goal.kind == Goal::Kind::Area) {
        stand(body, Footing::Planted);
        body.facing = facing_of(centre_of(walk.goal.area()) - body.position);
    } else {
        stand(body, Footing::Yielding);
    }
}

/// Ends a walk at or near its goal. The members of a march all face the same way.
void arrive(const Walker& walker, bool fell_short) {
    if (walker.walk.march != kNotPooled) {
        walker.body.facing = final_facing(walker.motion.marches[walker.walk.march].id);
    }
    end_walk(walker.motion, walker.slot,
             fell_short ? WalkStatus::Unreachable : WalkStatus::Arrived);
}

bool over(const Goal& goal, Polar way) {
    return way.length <= (goal.kind == Goal::Kind::Point ? kOnTheSpot : Fixed{});
}

/// Counts how long a walker has come no nearer, and lets it squeeze, settle or give up.
void judge_progress(const Walker& walker, Fixed left, Hindrance hindrance) {
    Walk& walk = walker.walk;
    const bool chasing = walk.goal.kind == Goal::Kind::Unit;
    if (left + kProgress < walk.nearest ||
        (chasing && hindrance == Hindrance::None && walker.motion[walk.goal.unit].moving())) {
        walk.nearest = left;
        walk.stalls = 0;
        walk.hand = hindrance == Hindrance::Obstacles ? walk.hand : std::int8_t{0};
    } else {
        ++walk.stalls;
    }
    // Attackers wait for a place: a melee in which anyone can squeeze in has no front.
    walk.squeezing |= walk.stalls >= kStallsToSqueeze && !chasing && !walk.goal.keeps_rank;

    const bool to_a_spot = walk.goal.kind == Goal::Kind::Point || nears_dead_end(walk);
    const bool settles = hindrance == Hindrance::GoalTaken ||
                         (left < kNearEnough && walk.stalls > left.ceil() * kStallsPerTile);
    if (to_a_spot && settles && (walk.direct || nears_dead_end(walk))) {
        arrive(walker, walk.cut_off);
    } else if (walk.stalls >=
               (hindrance == Hindrance::Obstacles ? kStallsToGiveUpOnObstacles : kStallsToGiveUp)) {
        arrive(walker, true);
    }
}

void walk_on(World& world, const Walker& walker, SearchBudget& budget) {
    Walk& walk = walker.walk;
    const Body& body = walker.body;
    if (walk.goal.kind == Goal::Kind::Unit &&
        (!world.units.contains(walk.goal.unit) || !world.motion[walk.goal.unit].present())) {
        arrive(walker, true);
        return;
    }
    Polar aim = way_to_goal(world.motion, body, walk.goal);
    if (over(walk.goal, aim)) {
        arrive(walker, false);
        return;
    }
    if (walk.bumped && walk.march != kNotPooled) {
        enter_defile(world.motion.marches[walk.march]);
    }
    keep_to_way(world, walker.slot);
    if (walk.unrouted) {
        find_way(world, walker.slot, budget);
    }

    Fixed left = aim.length;
    if (!walk.direct) {
        aim = polar(walk.waypoint - body.position);
        left = aim.length + walk.beyond;
    } else if (walk.goal.kind == Goal::Kind::Unit && world.motion[walk.goal.unit].moving()) {
        aim.length += walker.top_speed * walker.ticks;
    } else if (walk.goal.kind != Goal::Kind::Point) {
        aim.length += kOvershoot;
    }
    if (nears_dead_end(walk) && aim.length <= kOnTheSpot) {
        arrive(walker, true);
        return;
    }
    if (left > walk.nearest + kNearEnough && walk.hand == 0) {
        walk.nearest = left; // Its way has grown longer: it is not stuck.
    }

    walk.pace = walk.march == kNotPooled ? walker.top_speed : keep_pace(world, walker.slot, left);
    const Hindrance hindrance = steer_through_crowd(walker, {aim, walk.pace});
    walker.body.footing = Footing::Walking;
    judge_progress(walker, left, hindrance);
}

void step_off(World& world, const Walker& walker) {
    constexpr std::uint8_t kMostSteerings = 40;
    Walk& walk = walker.walk;
    const Polar aim = polar(walk.waypoint - walker.body.position);
    if (aim.length > kWallMargin && ++walk.stalls < kMostSteerings) {
        walk.squeezing = true;
        steer_through_crowd(walker, {aim, walker.top_speed});
        return;
    }
    stand(walker.body, Footing::Yielding);
    walk.stalls = 0;
    if (walk.status == WalkStatus::Arrived && walk.goal.kind == Goal::Kind::Area) {
        walk_to(world, world.units.at_slot(walker.slot).id, Goal{walk.goal});
    }
}

void steer(World& world, UnitSlot slot, Tick ticks, SearchBudget& budget) {
    Body& body = world.motion.bodies[slot];
    const Walker walker{.motion = world.motion,
                        .ground = world.paths.open_tiles(body.owner),
                        .body = body,
                        .walk = world.motion.walks[slot],
                        .slot = slot,
                        .friends = body.owner == kNature
                                       ? SeatSet::all()
                                       : world.players[body.owner].allies | SeatSet::of(kNature),
                        .top_speed = top_speed_of(world, body),
                        .ticks = ticks};
    if (body.under_way()) {
        walk_on(world, walker, budget);
        if (!body.under_way()) {
            world.combat.wakes_at[slot] = world.tick; // Its order goes on from here.
        }
    } else if (body.footing == Footing::Leaving) {
        step_off(world, walker);
    } else if (!steer_aside(walker)) {
        stand(body, Footing::Resting);
    }
}

/// Takes a body over the edge of its tile, as far as the ground allows. Steering keeps clear of
/// walls by itself; this is what makes it certain.
void cross_tiles(World& world, UnitSlot slot, Vec to) {
    Body& body = world.motion.bodies[slot];
    const OpenTiles& ground = world.paths.open_tiles(body.owner);
    const Tile from = tile_of(body.position);
    if (!ground.has({to.x.floor(), from.y})) {
        to.x = body.position.x;
    }
    if (!ground.has({from.x, to.y.floor()}) || !ground.has(tile_of(to))) {
        to.y = body.position.y;
    }
    world.motion.walks[slot].bumped |= to != body.position + body.velocity;
    place_body(world, slot, to);
}

} // namespace

void walk_to(World& world, UnitId unit, const Goal& goal, MarchId march) {
    Motion& motion = world.motion;
    Body& body = motion.bodies[unit.slot];
    Walk& walk = motion.walks[unit.slot];
    const Fixed top_speed = top_speed_of(world, body);
    walk.goal = goal;
    walk.goal.point = world.terrain.clamp(goal.point);
    const bool both_there =
        body.present() && (goal.kind != Goal::Kind::Unit || world.units.contains(goal.unit));
    if (both_there && within_reach(world, unit, goal)) {
        end_walk(motion, unit.slot, WalkStatus::Arrived);
    } else if (!both_there || top_speed.raw == 0) {
        end_walk(motion, unit.slot, WalkStatus::Unreachable);
    } else {
        leave_route(motion, walk);
        leave_march(motion, walk);
        walk = {.goal = walk.goal,
                .nearest = kEndless,
                .status = WalkStatus::Walking,
                .unrouted = true};
        body.footing = Footing::Starting;
        if (march != 0) {
            join_march(world, unit.slot, march);
        }
    }
}

void halt(World& world, UnitId unit) {
    end_walk(world.motion, unit.slot, WalkStatus::Idle);
}

void hold_place(World& world, UnitId unit, bool hold) {
    Body& body = world.motion.bodies[unit.slot];
    if (hold && (body.footing == Footing::Resting || body.footing == Footing::Yielding)) {
        stand(body, Footing::Planted);
    } else if (!hold && body.footing == Footing::Planted) {
        stand(body, Footing::Resting);
    }
}

WalkStatus walk_status(const World& world, UnitId unit) {
    return world.motion.walks[unit.slot].status;
}

bool within_reach(const World& world, UnitId unit, const Goal& goal) {
    return over(goal, way_to_goal(world.motion, world.motion[unit], goal));
}

void face(World& world, UnitId unit, Vec point) {
    Body& body = world.motion.bodies[unit.slot];
    body.facing = facing_of(point - body.position);
}

void place_body(World& world, UnitSlot slot, Vec position) {
    Motion& motion = world.motion;
    Body& body = motion.bodies[slot];
    motion.crowd.erase(motion.bodies, slot, tile_of(body.position));
    body.position = position;
    motion.crowd.insert(motion.bodies, slot, tile_of(position));
    notice_body(world, body);
}

void move_units(World& world) {
    SearchBudget budget;
    const std::span<Body> bodies{world.motion.bodies};
    const auto tick = static_cast<std::size_t>(world.tick);
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        Body& body = bodies[slot];
        if (body.footing < Footing::Yielding) {
            continue;
        }
        const auto phase = static_cast<Tick>((tick + slot) % kSteerPeriodTicks);
        if (phase == 0 || body.footing == Footing::Starting) {
            steer(world, static_cast<UnitSlot>(slot), kSteerPeriodTicks - phase, budget);
        }
        const Vec to = body.position + body.velocity;
        body.walked += body.stride;
        if (tile_of(to) == tile_of(body.position)) {
            body.position = to;
        } else {
            cross_tiles(world, static_cast<UnitSlot>(slot), to);
        }
    }
    if ((world.tick + 1) % kSteerPeriodTicks == 0) {
        dress_ranks(world.motion);
    }
}

} // namespace cohort::engine
