#pragma once

#include "game/hud/hud.hpp"

namespace cohort::game {

/// The grid of buttons for the selection, laid out like the keys that press them.
void draw_command_panel(const Hud& hud);

} // namespace cohort::game
