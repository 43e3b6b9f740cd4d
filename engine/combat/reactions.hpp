#pragma once

#include "engine/core/handle.hpp"

namespace cohort::engine {

struct World;

/// Sets the soldiers around `caller` who have nothing better to do on an enemy.
void call_for_help(World& world, const Unit& caller, const Unit& enemy);

/// What a unit does on being hurt: runs, hits back, or calls the friends around it.
void react_to_attack(World& world, Unit& victim, Target attacker);

} // namespace cohort::engine
