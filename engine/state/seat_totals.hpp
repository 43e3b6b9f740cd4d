#pragma once

#include "engine/core/seat.hpp"
#include "engine/state/entities.hpp"

#include <cstdint>

// The parts of a `Player` that follow from what the seat owns and has researched.

namespace cohort::engine {

struct World;

/// Each seat's stats, from its advancement.
void derive_seat_stats(World& world, Seat seat);

/// Each seat's population, housing, finished buildings and running research.
void derive_counts(World& world);

/// Adds a finished building to its owner's counts; with a `change` of -1, takes it off them.
void count_finished(World& world, const Building& building, std::int32_t change);

} // namespace cohort::engine
