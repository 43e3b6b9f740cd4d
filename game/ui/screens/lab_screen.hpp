#pragma once

#include <memory>

#include "engine/rules/rules.hpp"
#include "game/ui/screens/screen.hpp"

namespace cohort::game {

struct ScreenContext;

/// The lockstep lab.
[[nodiscard]] std::unique_ptr<Screen> make_lab_screen(ScreenContext& context,
                                                      std::shared_ptr<const engine::Rules> rules);

} // namespace cohort::game
