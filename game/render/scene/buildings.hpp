#pragma once

#include <set>
#include <span>

#include "game/render/scene/scene.hpp"

namespace cohort::game {

/// Puts the known buildings in the scene, and the ghosts of those about to be placed.
void add_buildings(const Scene& scene, std::span<const Ghost> ghosts);

/// Bit f is set if the wall at `tile` reaches out along facing f. A diagonal is left out where the
/// wall already goes round by a tile beside it.
[[nodiscard]] unsigned wall_joints(const std::set<engine::Tile>& walls, engine::Tile tile);

} // namespace cohort::game
