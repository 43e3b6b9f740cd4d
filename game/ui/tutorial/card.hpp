#pragma once

#include <string>
#include <vector>

#include "game/ui/hud/common/hud.hpp"
#include "game/ui/tutorial/steps.hpp"

namespace cohort::game::tutorial {

/// What the tutorial's panel says.
struct Card {
    std::string title;
    std::string count; ///< Such as "3/17".
    std::string about;
    Step step;
    bool achieved = false;
    std::vector<const char*> buttons;
};

/// Draws the card in the viewport's top right corner, and points at what its step names. Returns
/// the button that was pressed, or null.
[[nodiscard]] const char* draw_card(const Hud& hud, const Card& card);

} // namespace cohort::game::tutorial
