#pragma once

#include <string_view>

#include "game/ui/widgets/paint.hpp"

namespace cohort::game::ui {

/// A square button with a picture, and what is written over its corners.
struct IconButton {
    std::string_view glyph;
    std::string_view name; ///< For a `WindowProbe`, where the glyph does not say what it is.
    const Texture* picture = nullptr; ///< Drawn in place of the glyph.
    Pixel ground = 0xFF5A4630;
    std::string_view key;
    int count = 0;
    int pips = 0;   ///< The rank of a technology in its line.
    float bar = -1; ///< Health or progress, from 0 to 1; none if negative.
    Pixel bar_colour = kGood;
    bool locked = false;  ///< Greyed: something else must come first.
    bool wanting = false; ///< Reddened: it cannot be paid for.
    bool chosen = false;
};

/// What the mouse did to an icon button. Clicks count on the press, since players are in a hurry.
struct IconTouch {
    bool hovered = false;
    bool clicked = false;
    bool right_clicked = false;
};

/// The room that a button of that size has for its picture.
[[nodiscard]] int picture_side(Rect button);

/// Draws the button and nothing more.
void draw_icon(Rect rect, const IconButton& button, bool lit = false);

IconTouch icon_button(Rect rect, const IconButton& button);

/// Whether the mouse is on this part of the present panel, with nothing in front.
[[nodiscard]] bool pointed_at(Rect rect);

} // namespace cohort::game::ui
