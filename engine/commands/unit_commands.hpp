#pragma once

#include "engine/commands/command.hpp"
#include "engine/state/events.hpp"

// Commands to units. Each has been vetted: its units are alive and the seat's own, and its points
// are on the map. Its target and kinds are still to be checked.

namespace cohort::engine {

struct World;

void command_march(World& world, const Command& command, OrderType type);
[[nodiscard]] Refusal command_attack(World& world, const Command& command);
void command_heal(World& world, const Command& command);
void command_gather(World& world, const Command& command);
void command_deliver(World& world, const Command& command);
[[nodiscard]] Refusal command_build(World& world, const Command& command, Events& events);
void command_repair(World& world, const Command& command);
void command_garrison(World& world, const Command& command);
void command_stop(World& world, const Command& command);
void command_stance(World& world, const Command& command);

/// Has the units gather whatever is at the command's point or next to it, seen or not.
void gather_around(World& world, const Command& command);

} // namespace cohort::engine
