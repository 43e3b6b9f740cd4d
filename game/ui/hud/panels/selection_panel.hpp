#pragma once

#include "game/ui/hud/common/hud.hpp"

namespace cohort::game {

/// What is selected: one thing with its numbers, queue and garrison, or a crowd to choose from.
void draw_selection_panel(const Hud& hud);

} // namespace cohort::game
