#include "engine/movement/routing.hpp"

#include "engine/movement/steering.hpp"
#include "engine/paths/route_finder.hpp"
#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// Less than the margin that walkers keep, so that one beside a wall can still see along it.
constexpr Fixed kShortcutClearance = Fixed::from_ratio(3, 20);
/// A route suits walkers this near to its start, and so leads none of them far astray.
constexpr Fixed kSharedStart = Fixed::from_int(5);
constexpr Fixed kSharedGoal = Fixed::from_int(2);
constexpr Tick kSharedTicks = kTicksPerSecond;
/// How far ahead a member of a march makes for its lane, so that the ranks form early.
constexpr Fixed kMusterDistance = Fixed::from_int(7);
/// Further than this from a bend, a walker seldom sees round it, and so looks less often.
constexpr Fixed kNearBend = Fixed::from_int(3);
constexpr Tick kFarLookTicks = 4 * kSteerPeriodTicks;

Fixed rough_distance(Vec a, Vec b) {
    return polar(a - b).length;
}

/// Sums lengths without overflow, however long a route through a maze is.
Fixed lengthened(Fixed so_far, Fixed more) {
    return std::min(so_far + more, Fixed::from_int(8 * kMaxMapSide));
}

Vec nearest_to(const Motion& motion, const Goal& goal, Vec position) {
    switch (goal.kind) {
    case Goal::Kind::Area:
        return nearest_point(goal.area(), position);
    case Goal::Kind::Unit:
        return motion[goal.unit].position;
    default:
        return goal.point;
    }
}

bool sees_goal(const World& world, const Body& body, const Goal& goal, Fixed clearance) {
    Vec end = nearest_to(world.motion, goal, body.position);
    if (goal.kind != Goal::Kind::Point) {
        const Fixed whole = rough_distance(end, body.position);
        const Fixed part = std::max(way_to_goal(world.motion, body, goal).length, Fixed{});
        end = body.position + scale_trunc(end - body.position, part.raw, whole.raw);
    }
    return world.paths.line_walkable(body.position, end, body.owner, clearance);
}

bool sees_point(const World& world, const Body& body, Vec point) {
    return world.paths.line_walkable(body.position, point, body.owner, kShortcutClearance);
}

void head_for(Walk& walk, Vec waypoint, Fixed beyond) {
    walk.direct = false;
    walk.waypoint = waypoint;
    walk.beyond = beyond;
}

void take_leg(const Motion& motion, Walk& walk, std::uint8_t leg) {
    const SharedRoute& route = motion.routes[walk.route];
    Fixed beyond = route.beyond;
    for (std::size_t next = leg + 1U; next <= walk.last_leg; ++next) {
        beyond = lengthened(beyond, rough_distance(route.points[next - 1], route.points[next]));
    }
    if (!walk.cut_off && route.beyond.raw == 0) {
        beyond += rough_distance(route.points[walk.last_leg], walk.goal.point);
    }
    walk.leg = leg;
    head_for(walk, route.points[leg], beyond);
}

void join_route(Motion& motion, Walk& walk, const SharedRoute& route, std::size_t leg,
                std::size_t last_leg) {
    walk.route = static_cast<PoolIndex>(&route - motion.routes.data());
    walk.last_leg = static_cast<std::uint8_t>(last_leg);
    ++motion.routes[walk.route].walkers;
    take_leg(motion, walk, static_cast<std::uint8_t>(leg));
}

MarchId march_of(const Motion& motion, const Walk& walk) {
    return walk.march == kNotPooled ? 0 : motion.marches[walk.march].id;
}

/// Sends a member of a march to its lane first, if that is not where it is.
void muster(const World& world, const Body& body, Walk& walk) {
    const Tile sum = world.motion.marches[walk.march].bearing;
    const Vec forward = with_length({{sum.x}, {sum.y}}, kOneTile);
    const Fixed to_go =
        Fixed::from_raw(dot(walk.goal.point - body.position, forward) / Fixed::kOne);
    const Fixed beyond = to_go - kMusterDistance;
    if (beyond < kOneTile) {
        return;
    }
    const Vec lane = walk.goal.point - scale_trunc(forward, beyond.raw, Fixed::kOne);
    if (abs(Fixed::from_raw(cross(lane - body.position, forward) / Fixed::kOne)) <
            kMusterDistance &&
        sees_point(world, body, lane) &&
        world.paths.line_walkable(lane, walk.goal.point, body.owner)) {
        head_for(walk, lane, beyond);
    }
}

/// Joins a route at its first bend, if the walker would turn the same way there: otherwise it is
/// past the bend already, or on another side of what the route goes round.
bool share_route(World& world, const Body& body, Walk& walk) {
    const MarchId march = march_of(world.motion, walk);
    for (const SharedRoute& route : world.motion.routes) {
        if (world.tick - route.found_at > kSharedTicks || route.seat != body.owner ||
            route.points.size() < 2 || !within(route.start, body.position, kSharedStart) ||
            !((march != 0 && route.march == march) ||
              within(route.goal, walk.goal.point, kSharedGoal))) {
            continue;
        }
        const Vec bend = route.points[0];
        const Vec onward = route.points[1] - bend;
        if (tile_of(bend) != tile_of(body.position) &&
            (cross(bend - route.start, onward) > 0) == (cross(bend - body.position, onward) > 0) &&
            sees_point(world, body, bend)) {
            // The last point is the finder's own goal.
            join_route(world.motion, walk, route, 0, route.points.size() - 2);
            return true;
        }
    }
    return false;
}

Route search(World& world, const Body& body, const Goal& goal) {
    RouteFinder& finder = world.motion.scratch.finder();
    if (goal.kind == Goal::Kind::Area) {
        return finder.to_area(world.paths, body.owner, body.position, goal.area(),
                              goal.reach + body.radius());
    }
    if (goal.reach > kOneTile) {
        return finder.to_area(world.paths, body.owner, body.position,
                              TileRect::square(tile_of(goal.point), 1), goal.reach - kOneTile);
    }
    return finder.to_point(world.paths, body.owner, body.position, goal.point);
}

SharedRoute& spare_route(Motion& motion) {
    const auto spare = std::ranges::find(motion.routes, 0, &SharedRoute::walkers);
    return spare == motion.routes.end() ? motion.routes.emplace_back() : *spare;
}

void search_route(World& world, const Body& body, Walk& walk, SearchBudget& budget) {
    const Route found = search(world, body, walk.goal);
    budget.nodes -= found.work;

    SharedRoute& route = spare_route(world.motion);
    route = {.start = body.position,
             .goal = walk.goal.point,
             .found_at = world.tick,
             .march = march_of(world.motion, walk),
             .seat = body.owner};
    Vec previous = body.position;
    for (const Vec point : found.waypoints) {
        if (route.points.full()) {
            route.beyond = lengthened(route.beyond, rough_distance(previous, point));
        } else {
            route.points.push_back(point);
        }
        previous = point;
    }
    walk.cut_off = !found.reaches_goal && found.waypoints.size() == route.points.size();
    join_route(world.motion, walk, route, 0, route.points.size() - 1);
}

/// Whether the unit that a walker follows has moved enough to call for a new way.
bool quarry_has_moved(const Motion& motion, const Body& body, const Goal& goal) {
    const std::int64_t moved = distance_squared(motion[goal.unit].position, goal.point);
    return moved > squared(kOneTile) && moved > distance_squared(body.position, goal.point) / 16;
}

void pass_waypoint(World& world, const Body& body, Walk& walk) {
    const bool there = tile_of(body.position) == tile_of(walk.waypoint);
    if (walk.route == kNotPooled) {
        walk.unrouted = within(body.position, walk.waypoint, kOneTile);
    } else if (walk.leg < walk.last_leg) {
        if (there ||
            sees_point(world, body, world.motion.routes[walk.route].points[walk.leg + 1])) {
            take_leg(world.motion, walk, walk.leg + 1);
        }
    } else if (sees_goal(world, body, walk.goal, kShortcutClearance)) {
        leave_route(world.motion, walk);
    } else {
        walk.unrouted = !walk.cut_off && within(body.position, walk.waypoint, kWallMargin * 2);
    }
}

} // namespace

Polar way_to_goal(const Motion& motion, const Body& body, const Goal& goal) {
    Polar way = polar(nearest_to(motion, goal, body.position) - body.position);
    if (goal.kind != Goal::Kind::Point) {
        way.length -= body.radius() + goal.reach + kReachSlack;
    }
    if (goal.kind == Goal::Kind::Unit) {
        way.length -= motion[goal.unit].radius();
    }
    return way;
}

void find_way(World& world, UnitSlot slot, SearchBudget& budget) {
    const Body& body = world.motion.bodies[slot];
    Walk& walk = world.motion.walks[slot];
    leave_route(world.motion, walk);
    walk.unrouted = false;
    if (walk.goal.kind == Goal::Kind::Unit) {
        walk.goal.point = world.motion[walk.goal.unit].position;
    }
    if (sees_goal(world, body, walk.goal, {})) {
        if (body.footing == Footing::Starting && walk.march != kNotPooled) {
            muster(world, body, walk);
        }
    } else if (!share_route(world, body, walk)) {
        walk.unrouted = budget.nodes <= 0;
        if (!walk.unrouted) {
            search_route(world, body, walk, budget);
        }
    }
}

void keep_to_way(World& world, UnitSlot slot) {
    const Body& body = world.motion.bodies[slot];
    Walk& walk = world.motion.walks[slot];
    if (walk.goal.kind == Goal::Kind::Unit && quarry_has_moved(world.motion, body, walk.goal)) {
        walk.unrouted = true;
    }
    if (!walk.unrouted && !walk.direct &&
        (world.tick % kFarLookTicks < kSteerPeriodTicks ||
         within(body.position, walk.waypoint, kNearBend))) {
        pass_waypoint(world, body, walk);
    }
    if (walk.bumped && !walk.unrouted) {
        walk.unrouted = walk.direct
                            ? !sees_goal(world, body, walk.goal, {})
                            : !world.paths.line_walkable(body.position, walk.waypoint, body.owner);
    }
    walk.bumped = false;
}

void leave_route(Motion& motion, Walk& walk) {
    if (walk.route != kNotPooled) {
        --motion.routes[walk.route].walkers;
    }
    walk.route = kNotPooled;
    walk.direct = true;
    walk.cut_off = false;
}

void doubt_ways_near(World& world, TileRect area) {
    Motion& motion = world.motion;
    for (SharedRoute& route : motion.routes) {
        route.found_at = std::min(route.found_at, world.tick - kSharedTicks - 1);
    }
    // No way that is as short as the present one leaves the ellipse about its two ends.
    const TileRect around = area.grown(1);
    for (std::size_t slot = 0; slot < motion.bodies.size(); ++slot) {
        const Body& body = motion.bodies[slot];
        Walk& walk = motion.walks[slot];
        if (!body.under_way()) {
            continue;
        }
        const Vec end = walk.goal.point;
        const Fixed present = walk.direct
                                  ? rough_distance(body.position, end)
                                  : rough_distance(body.position, walk.waypoint) + walk.beyond;
        const Fixed through = rough_distance(body.position, nearest_point(around, body.position)) +
                              rough_distance(end, nearest_point(around, end));
        walk.unrouted |= walk.cut_off || through <= present + Fixed::from_int(2 * walk.goal.side);
    }
}

} // namespace cohort::engine
