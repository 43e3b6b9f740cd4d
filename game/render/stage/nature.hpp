#pragma once

#include "game/render/stage/stage.hpp"

namespace cohort::game {

class Remains;
class Terrain;

/// Tells the terrain what the view knows of these tiles. Forest floor and trodden
/// earth stay when the trees and buildings that made them are gone.
void survey_ground(const Stage& stage, engine::TileRect tiles, Terrain& terrain);

/// Puts trees, stumps, bushes, mines, carcasses and cliffs on stage.
void enter_nature(const Stage& stage, const Terrain& terrain, const Remains& aftermath);

} // namespace cohort::game
