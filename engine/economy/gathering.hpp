#pragma once

#include "engine/state/entities.hpp"
#include "engine/state/events.hpp"

namespace cohort::engine {

struct World;

/// One tick of a `Gather` order: to the source, work, to a drop-off and back, then on to the next.
/// Looking round for a tile takes one of the tick's `surveys_left`, or is put off until there is
/// one.
void gather(World& world, Unit& unit, std::int32_t& surveys_left, Events& events);

/// One tick of a `Deliver` order. With no target, the load goes to the nearest drop-off.
void deliver(World& world, Unit& unit, Events& events);

/// Hands in a unit's load, if this is a finished building of its seat that takes it.
void unload(World& world, Unit& unit, const Building& building, Events& events);

/// Takes up to `amount` from the deposit on a tile, which is cleared when that is the last.
void deplete(World& world, Tile tile, std::int32_t amount, Events& events);

} // namespace cohort::engine
