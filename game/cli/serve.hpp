#pragma once

#include "game/cli/ending.hpp"
#include "game/cli/invocation.hpp"

namespace cohort::game {

/// `cohort serve`, until SIGINT or SIGTERM.
[[nodiscard]] Ending serve(const Invocation& invocation);

} // namespace cohort::game
