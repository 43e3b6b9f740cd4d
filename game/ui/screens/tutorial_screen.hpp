#pragma once

#include <memory>
#include <string>

#include "game/ui/screens/screen.hpp"

namespace cohort::game {

struct ScreenContext;

/// The tutorial for a player of that name, or a message on why it cannot start.
[[nodiscard]] std::unique_ptr<Screen> make_tutorial_screen(ScreenContext& context,
                                                           const std::string& name);

} // namespace cohort::game
