#pragma once

#include "engine/commands/command.hpp"
#include "engine/state/events.hpp"

// Commands to buildings, vetted like those in unit_commands.hpp.

namespace cohort::engine {

struct World;

[[nodiscard]] Refusal command_train(World& world, const Command& command);
[[nodiscard]] Refusal command_research(World& world, const Command& command);
void command_cancel(World& world, const Command& command);
void command_repeat(World& world, const Command& command);
void command_rally(World& world, const Command& command);
void command_ungarrison(World& world, const Command& command);
void command_bell(World& world, const Command& command, Events& events);

} // namespace cohort::engine
