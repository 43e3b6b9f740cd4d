#pragma once

#include "game/cli/command_line.hpp"
#include "game/cli/run_result.hpp"

namespace cohort::game {

/// `cohort serve`, until SIGINT or SIGTERM.
[[nodiscard]] RunResult serve(const CommandLine& command_line);

} // namespace cohort::game
