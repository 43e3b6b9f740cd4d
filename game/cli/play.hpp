#pragma once

#include "game/cli/ending.hpp"
#include "game/cli/invocation.hpp"

namespace cohort::game {

/// `cohort play`: a match on this machine.
[[nodiscard]] Ending play(const Invocation& invocation);

} // namespace cohort::game
