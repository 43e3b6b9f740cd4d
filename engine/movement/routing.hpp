#pragma once

#include "engine/movement/directions.hpp"
#include "engine/state/motion.hpp"

namespace cohort::engine {

struct World;

/// Added to every reach, so that a unit need not press against its goal.
inline constexpr Fixed kReachSlack = Fixed::from_ratio(3, 20);

/// The nodes that the searches of one tick may still visit.
struct SearchBudget {
    std::int64_t nodes = 100'000;
};

/// The straight way to a goal, walls or not. Its length is what is left until the goal is within
/// reach, and zero or less once it is.
[[nodiscard]] Polar way_to_goal(const Motion& motion, const Body& body, const Goal& goal);

/// Finds how a walker can get to its goal: straight, along another's route, or by a search. When
/// the budget is spent it stays `unrouted`, and heads straight for the goal meanwhile.
void find_way(World& world, UnitSlot slot, SearchBudget& budget);

/// Moves a walker on to the next waypoint when it can see that, and marks it `unrouted` when its
/// way no longer leads to its goal.
void keep_to_way(World& world, UnitSlot slot);

/// Whether a walker has only the last leg of a route that ends short of its goal before it.
[[nodiscard]] inline bool nears_dead_end(const Walk& walk) {
    return walk.cut_off && walk.leg == walk.last_leg;
}

void leave_route(Motion& motion, Walk& walk);

/// Marks as `unrouted` every walker whose way a change in `area` may spoil or shorten.
void doubt_ways_near(World& world, TileRect area);

} // namespace cohort::engine
