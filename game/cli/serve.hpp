#pragma once

#include "game/cli/command_line.hpp"
#include "game/cli/ending.hpp"

namespace cohort::game {

/// `cohort serve`, until SIGINT or SIGTERM.
[[nodiscard]] Ending serve(const CommandLine& command_line);

} // namespace cohort::game
