#pragma once

#include "engine/commands/command.hpp"
#include "engine/state/events.hpp"

namespace cohort::engine {

struct World;

/// Checks a command, of which no field is trusted but the seat, and carries out what it can of it.
void apply_command(World& world, const Command& command, Events& events);

/// Gives the scenario's groups the orders that are due.
void give_scripted_orders(World& world);

} // namespace cohort::engine
