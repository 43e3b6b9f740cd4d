#pragma once

#include <chrono>

namespace cohort::game {

/// What decides how soon the next frame comes.
struct FramePace {
    int cap = 0; ///< Frames a second.
    bool minimised = false;
    bool resting = false; ///< Nothing on screen needs a quick eye, as in a menu.
    std::chrono::duration<float> untouched_for{};

    /// Frames a second. Below the cap, any input should bring the next frame at once.
    [[nodiscard]] int rate() const;
};

} // namespace cohort::game
