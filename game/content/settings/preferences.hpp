#pragma once

#include "game/content/settings/key_bindings.hpp"

namespace cohort::game {

/// How this player likes to control a match. The in-game menu changes it.
struct Preferences {
    KeyBindings keys;
    float scroll_speed{1}; ///< A multiple of the usual speed, from 0.25 to 3.
    bool edge_scrolling{true};
    bool confine_cursor{true};
    bool wheel_scrolls{false}; ///< For touchpads: two fingers scroll, and zoom with Ctrl.
    bool prediction{true};

    friend bool operator==(const Preferences&, const Preferences&) = default;
};

} // namespace cohort::game
