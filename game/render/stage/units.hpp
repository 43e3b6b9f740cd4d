#pragma once

#include "game/render/stage/stage.hpp"

namespace cohort::game {

/// Puts the living units on stage: between their last two confirmed places, or where prediction
/// has them.
void enter_units(const Stage& stage);

} // namespace cohort::game
