#pragma once

#include "engine/state/motion.hpp"

#include <optional>
#include <span>
#include <vector>

namespace cohort::engine {

struct World;

/// Where a group is sent.
struct Destination {
    Vec point;
    /// If given, the front rank stands on the line from `point` to here.
    std::optional<Vec> line_end;
    /// Where the group will set out from, if not from where it stands: for a queued order.
    std::optional<Vec> from;
    /// The group is to fight its way there: a point behind walls is not given up for a nearer one.
    bool breach = false;
};

/// A place of its own for each unit of an order.
struct Formation {
    std::vector<Vec> places; ///< In the order of the units.
    MarchId march = 0;       ///< For the order of each.
};

/// Ranks across the direction of travel, melee in front, on ground that the units can reach.
/// The units are alive, and of one seat. Of the world, only the route finder's memory is changed.
[[nodiscard]] Formation plan_formation(World& world, std::span<const UnitId> units,
                                       const Destination& destination);

} // namespace cohort::engine
