#pragma once

#include "engine/state/entities.hpp"

#include <cstddef>

namespace cohort::engine {

struct World;

/// Takes a job out of the queue, and keeps what was paid.
void remove_job(World& world, Building& building, std::size_t place);

/// Takes a job out of the queue, and refunds it in full.
void cancel_job(World& world, Building& building, std::size_t place);

} // namespace cohort::engine
