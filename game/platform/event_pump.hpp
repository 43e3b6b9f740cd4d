#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <SDL_events.h>

#include "game/platform/geometry.hpp"

namespace cohort::game {

/// Hands SDL's events to ImGui a frame at a time. ImGui looks only at the state that they leave, so
/// an event that would undo another of the same frame is held back for the next.
class EventPump {
public:
    /// Takes this frame's events, and sets ImGui's input from them. Their places are turned into
    /// pixels, of which there are `density` to each of the desktop's units.
    std::span<const SDL_Event> pump(float density);

    /// Whether there is input that no frame has taken yet.
    [[nodiscard]] bool has_waiting() const;

    /// Makes all events wait out the next frame, in which ImGui moves the keyboard to a text field.
    /// No two frames in a row are skipped.
    static void skip_next_frame() { skip_wanted_ = true; }
    [[nodiscard]] static bool skipped() { return skipped_; }
    /// Whether this frame or the next is such a one.
    [[nodiscard]] static bool skipping() { return skip_wanted_ || skipped_; }

private:
    void take_events(float density);
    [[nodiscard]] bool must_wait(const SDL_Event& event) const;
    void take(const SDL_Event& event);

    static inline bool skip_wanted_ = false;
    static inline bool skipped_ = false;
    std::vector<SDL_Event> events_;
    std::optional<SDL_Event> held_;
    std::optional<Point> mouse_;
    std::array<bool, 3> buttons_{};
    std::uint16_t modifiers_ = 0;
};

} // namespace cohort::game
