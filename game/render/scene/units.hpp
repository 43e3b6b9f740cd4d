#pragma once

#include "game/render/scene/scene.hpp"

namespace cohort::game {

/// Puts the living units in the scene: between their last two confirmed places, or where prediction
/// has them.
void add_units(const Scene& scene);

} // namespace cohort::game
