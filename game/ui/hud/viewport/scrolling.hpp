#pragma once

#include <array>
#include <bitset>
#include <optional>

#include "game/render/drawing/camera.hpp"
#include "game/ui/hud/common/hud.hpp"

union SDL_Event;

namespace cohort::game {

using Bookmarks = std::array<std::optional<WorldPoint>, kBookmarks>;

/// Moves the camera: by the window's edges, keys, the middle button, the wheel and bookmarks.
class Scrolling {
public:
    void take(const Hud& hud, const SDL_Event& event, bool over_viewport);
    void key(const Hud& hud, KeyAction action, Held held);
    /// Scrolls for as long as the last frame lasted. `mouse` is none outside the window.
    void glide(const Hud& hud, std::optional<Point> mouse, float seconds);
    [[nodiscard]] Bookmarks& bookmarks() { return bookmarks_; }

private:
    void turn_wheel(const Hud& hud, Point turned);

    /// Left, right, up and down.
    std::bitset<4> held_directions_;
    Bookmarks bookmarks_;
    bool dragging_ = false;
    float unspent_wheel_ = 0;
};

} // namespace cohort::game
