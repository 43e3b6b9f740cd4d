#pragma once

#include "engine/core/handle.hpp"

namespace cohort::engine {

struct World;

/// What a unit does on being hurt: runs, hits back, or calls the friends around it.
void react_to_attack(World& world, Unit& victim, Target attacker);

} // namespace cohort::engine
