#pragma once

#include "game/cli/command_line.hpp"
#include "game/cli/ending.hpp"
#include "game/records/plan.hpp"

namespace cohort::game {

/// `cohort replay`.
[[nodiscard]] Ending replay(const CommandLine& command_line);

/// The plan that `--load` and its flags ask for.
[[nodiscard]] Result<Plan> loaded_plan(const CommandLine& command_line, bool hosted);

} // namespace cohort::game
