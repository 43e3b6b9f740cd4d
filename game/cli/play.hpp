#pragma once

#include "game/cli/command_line.hpp"
#include "game/cli/ending.hpp"

namespace cohort::game {

/// `cohort play`: a match on this machine.
[[nodiscard]] Ending play(const CommandLine& command_line);

} // namespace cohort::game
