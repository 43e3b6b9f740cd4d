#pragma once

#include "engine/core/handle.hpp"
#include "engine/core/seat.hpp"
#include "engine/state/events.hpp"

// Units and buildings go only through these functions, which keep the counts, the plots and the
// paths in step.

namespace cohort::engine {

struct World;

/// `killer` is nature's seat if nobody is to be credited. Game leaves a carcass.
void kill_unit(World& world, UnitId id, Seat killer, Events& events);

/// Lets the garrison out, and refunds the queue or a mere plan. `killer` is as for `kill_unit`.
void destroy_building(World& world, BuildingId id, Seat killer, Events& events);

} // namespace cohort::engine
