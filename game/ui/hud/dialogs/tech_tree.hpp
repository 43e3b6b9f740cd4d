#pragma once

#include "game/ui/hud/common/hud.hpp"

namespace cohort::game {

/// Every building, unit and technology of the viewer's civilisation, by building and age. Returns
/// whether it was closed.
[[nodiscard]] bool draw_tech_tree(const Hud& hud);

} // namespace cohort::game
