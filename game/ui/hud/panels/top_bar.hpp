#pragma once

#include <optional>

#include "game/ui/hud/common/hud.hpp"

namespace cohort::game {

/// Resources with their workers and income, population, idle villagers, the age, the clock and the
/// buttons. Each button stands for a key, which is returned.
[[nodiscard]] std::optional<KeyAction> draw_top_bar(const Hud& hud,
                                                    const engine::Resources& income);

} // namespace cohort::game
