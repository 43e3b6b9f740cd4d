#pragma once

#include "engine/state/entities.hpp"
#include "engine/state/events.hpp"

namespace cohort::engine {

struct World;

/// Pays for a unit or a technology and puts it at the end of a building's queue, or says why not.
[[nodiscard]] Refusal enqueue(World& world, Building& building, UnitKindId kind);
[[nodiscard]] Refusal enqueue(World& world, Building& building, TechnologyId technology);

/// Gives a seat a technology. What it has already gains any hit points that come with it.
void grant_technology(World& world, Seat seat, TechnologyId technology);

/// One tick of all training and research.
void produce(World& world, Events& events);

} // namespace cohort::engine
