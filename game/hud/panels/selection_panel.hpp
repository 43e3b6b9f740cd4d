#pragma once

#include "game/hud/hud.hpp"

namespace cohort::game {

/// What is selected: one thing with its numbers, queue and garrison, or a crowd to choose from.
void draw_selection_panel(const Hud& hud);

} // namespace cohort::game
