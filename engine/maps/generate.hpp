#pragma once

#include "engine/rules/scenario.hpp"

namespace cohort::engine {

struct MatchSetup;
struct Rules;

/// The map that `setup` asks for, the same on every machine, with allies side by side.
///
/// It holds the terrain, the deposits, the game (as nature's units), each seat's starting building
/// and units, and on the arena its walls and gates. `buildings[n]` is the starting building of seat
/// n + 1. Teams, stockpiles, kings and the way to win are left to the set-up.
[[nodiscard]] Scenario generate_map(const MatchSetup& setup, const Rules& rules);

} // namespace cohort::engine
