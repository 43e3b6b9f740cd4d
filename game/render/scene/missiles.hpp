#pragma once

#include "game/render/scene/scene.hpp"

namespace cohort::game {

/// Puts the missiles in the scene, each on its arc and pointing along it.
void add_missiles(const Scene& scene);

} // namespace cohort::game
