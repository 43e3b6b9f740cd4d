#pragma once

#include "game/ui/hud/common/hud.hpp"

namespace cohort::game {

/// A building's jobs, which a click cancels, and those inside it, whom a click lets out. Returns
/// whether there was anything to show.
bool draw_queue_and_garrison(const Hud& hud, Rect area, const engine::BuildingView& building);

} // namespace cohort::game
