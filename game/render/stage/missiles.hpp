#pragma once

#include "game/render/stage/stage.hpp"

namespace cohort::game {

/// Puts the missiles on stage, each on its arc and pointing along it.
void enter_missiles(const Stage& stage);

} // namespace cohort::game
