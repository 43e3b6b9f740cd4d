#pragma once

#include "engine/commands/command.hpp"
#include "engine/state/events.hpp"

#include <span>

namespace cohort::engine {

struct World;

/// Plays one tick: the commands in order, then every system. A bad command is ignored. What
/// happened is appended to `events`.
void step(World& world, std::span<const Command> commands, Events& events);

} // namespace cohort::engine
