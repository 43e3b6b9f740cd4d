#pragma once

#include <memory>

#include "game/records/plan.hpp"
#include "game/ui/screens/screen.hpp"

namespace cohort::game {

struct ScreenContext;

/// A match against bots, and then its rematches and quick loads. The plan has been settled.
[[nodiscard]] std::unique_ptr<Screen> make_solo_match_screen(ScreenContext& context, Plan plan);

} // namespace cohort::game
