#pragma once

#include "game/render/scene/scene.hpp"

namespace cohort::game {

class Remains;
class Terrain;

/// Tells the terrain what the view knows of these tiles. Forest floor and trodden
/// earth stay when the trees and buildings that made them are gone.
void survey_ground(const Scene& scene, engine::TileRect tiles, Terrain& terrain);

/// Puts trees, stumps, bushes, mines, carcasses and cliffs in the scene.
void add_nature(const Scene& scene, const Terrain& terrain, const Remains& remains);

} // namespace cohort::game
