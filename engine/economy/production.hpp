#pragma once

#include "engine/world/entities.hpp"
#include "engine/world/events.hpp"

#include <cstddef>

namespace cohort::engine {

struct World;

/// Pays for a unit or a technology and puts it at the end of a building's queue, or says why not.
[[nodiscard]] Refusal enqueue(World& world, Building& building, UnitKindId kind);
[[nodiscard]] Refusal enqueue(World& world, Building& building, TechnologyId technology);

/// Takes a job out of the queue, and refunds it in full.
void cancel_job(World& world, Building& building, std::size_t place);

/// Gives a seat a technology. What it has already gains any hit points that come with it.
void grant_technology(World& world, Seat seat, TechnologyId technology);

/// One tick of all training and research.
void produce(World& world, Events& events);

} // namespace cohort::engine
