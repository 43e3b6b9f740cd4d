#pragma once

#include "engine/state/events.hpp"

namespace cohort::engine {

struct World;

/// Once a second: the garrisoned heal, whatever regenerates does so, and carcasses rot.
void recover_and_decay(World& world, Events& events);

} // namespace cohort::engine
