#pragma once

#include <string>

#include "game/platform/geometry.hpp"

union SDL_Event;

// The system's input method (IME), which turns several keys into Japanese text. There is one, as
// there is one window.

namespace cohort::game {

/// What the input method is working on, and has not yet handed over.
struct Composition {
    std::string text;
    /// In characters: the part that is being converted, or the caret if it is empty.
    int mark = 0;
    int marked = 0;
};

[[nodiscard]] const Composition& composition();

/// The active text field calls this in each frame. The list of candidates opens below `caret`,
/// which is in ImGui's pixels.
void type_at(Rect caret);

/// The event pump calls this before each frame's events. It turns the input method off while no
/// field is active, so that it takes no hotkeys.
void steer_input_method();

/// Whether the event was the input method's own, and nobody else should see it.
[[nodiscard]] bool input_method_takes(const SDL_Event& event);

} // namespace cohort::game
