#pragma once

#include "game/cli/command_line.hpp"
#include "game/cli/run_result.hpp"

namespace cohort::game {

/// `cohort play`: a match on this machine.
[[nodiscard]] RunResult play(const CommandLine& command_line);

} // namespace cohort::game
