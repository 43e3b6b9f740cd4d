#pragma once

#include "game/render/scene/scene.hpp"

namespace cohort::game {

/// What lies under a point of the window. The picture's figures are in the order drawn.
[[nodiscard]] Picked pick_in(const Picture& picture, Point point);

[[nodiscard]] std::vector<engine::UnitId> units_in_box(const Picture& picture, Rect box);

} // namespace cohort::game
