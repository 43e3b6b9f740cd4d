#pragma once

#include "game/cli/command_line.hpp"
#include "game/cli/run_result.hpp"
#include "game/records/plan.hpp"

namespace cohort::game {

/// `cohort replay`.
[[nodiscard]] RunResult replay(const CommandLine& command_line);

/// The plan that `--load` and its flags ask for.
[[nodiscard]] Result<Plan> loaded_plan(const CommandLine& command_line, bool hosted);

} // namespace cohort::game
