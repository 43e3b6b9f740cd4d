#pragma once

#include "game/cli/ending.hpp"
#include "game/cli/invocation.hpp"
#include "game/match/plan.hpp"

namespace cohort::game {

/// `cohort replay`.
[[nodiscard]] Ending replay(const Invocation& invocation);

/// The plan that `--load` and its flags ask for.
[[nodiscard]] Result<Plan> loaded_plan(const Invocation& invocation, bool hosted);

} // namespace cohort::game
