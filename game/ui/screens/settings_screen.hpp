#pragma once

#include <memory>

#include "game/ui/screens/screen.hpp"

namespace cohort::game {

struct ScreenContext;

[[nodiscard]] std::unique_ptr<Screen> make_settings_screen(ScreenContext& context);

} // namespace cohort::game
