#pragma once

#include "engine/movement/directions.hpp"
#include "engine/state/motion.hpp"

namespace cohort::engine {

class OpenTiles;

/// A moving unit chooses its velocity on one tick in this many, and keeps it in between.
inline constexpr Tick kSteerPeriodTicks = 4;

/// How far a unit's centre keeps from blocked ground. Large units fit wherever small ones do.
inline constexpr Fixed kWallMargin = Fixed::from_ratio(1, 5);

/// The unit that steers, and its surroundings.
struct Walker {
    Motion& motion;
    const OpenTiles& ground;
    Body& body;
    Walk& walk;
    UnitSlot slot;
    SeatSet friends; ///< Who gives way to it: its team and animals.
    Fixed top_speed;
    Tick ticks; ///< Until it steers again.
};

/// What a walker wants of its next few ticks.
struct Intent {
    Polar aim; ///< As far as it means to go in a straight line.
    Fixed speed;
};

/// What stood in its way.
enum class Hindrance : std::uint8_t {
    None,
    Friends,   ///< They slow it, and will make room.
    Obstacles, ///< Enemies, or friends who hold their place.
    GoalTaken, ///< Those who got to its goal first: this is as near as it need come.
};

/// Sets the body's velocity and facing: along the course, round whoever will not move, and
/// through the gaps between the rest.
Hindrance steer_through_crowd(const Walker& walker, Intent intent);

/// Sets the velocity of a body with nowhere to go, to make room. False if it can rest.
bool steer_aside(const Walker& walker);

} // namespace cohort::engine
