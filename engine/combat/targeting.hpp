#pragma once

#include "engine/state/combat.hpp"

namespace cohort::engine {

struct World;

/// Where a unit looks for something to attack.
struct TargetSearch {
    Fixed reach; ///< From its edge to the target's.
    /// With a leash, the target must also be within it of `post`.
    Fixed leash;
    Vec post;
    bool buildings = false; ///< Whether they count, where no unit does.
};

/// The enemy that a unit had best attack, if it sees any that it can get at: near before far,
/// fighters before workers, and those that it can hurt before those that it hardly can.
[[nodiscard]] Target pick_target(const World& world, const Unit& unit, const TargetSearch& search);

/// The same for a building, within its range.
[[nodiscard]] UnitId pick_target(const World& world, const Building& building);

/// The wounded friend that a healer had best tend, within `reach`.
[[nodiscard]] UnitId pick_patient(const World& world, const Unit& healer, Fixed reach);

/// The enemy building to break through, for a unit whose way to `goal` ends at `dead_end`.
[[nodiscard]] BuildingId pick_breach(const World& world, const Unit& unit, Vec dead_end, Vec goal);

/// Whether a unit of `seat` could walk from `from` to the edge of `area`.
[[nodiscard]] bool can_walk_up_to(const World& world, Seat seat, Vec from, TileRect area);

/// Whether a shot by `unit` at `point` would splash its friends.
[[nodiscard]] bool endangers_friends(const World& world, const Unit& unit, Vec point);

} // namespace cohort::engine
