#pragma once

#include "game/ui/hud/common/hud.hpp"

namespace cohort::game {

[[nodiscard]] Rect command_slot_rect(Rect panel, int slot);

/// The grid of buttons for the selection, laid out like the keys that press them.
void draw_command_panel(const Hud& hud);

} // namespace cohort::game
