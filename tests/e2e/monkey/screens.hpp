#pragma once

#include <string>

#include "tests/e2e/player/player.hpp"

namespace cohort::test {

/// A name for what the player faces: "main menu", "solo match", or with a dialog "replay: menu".
/// A dialog or a screen that is new to the game gets its panel's id.
[[nodiscard]] std::string screen_of(const Player& player);

} // namespace cohort::test
