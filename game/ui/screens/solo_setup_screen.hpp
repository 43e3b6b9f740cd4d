#pragma once

#include <memory>
#include <string>

#include "game/records/plan.hpp"
#include "game/ui/screens/screen.hpp"

namespace cohort::game {

struct ScreenContext;

/// Sets up a match against bots, starting from the last that was set up, or else from `usual`.
[[nodiscard]] std::unique_ptr<Screen>
make_solo_setup_screen(ScreenContext& context, const Plan& usual, const std::string& name);

} // namespace cohort::game
