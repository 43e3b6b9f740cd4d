#pragma once

#include <set>
#include <string_view>

#include <SDL_events.h>

#include "game/platform/geometry.hpp"

namespace cohort::test {

/// Queues SDL's events as a keyboard, a mouse and a desktop would. Unlike a `Player` it waits for
/// no frame, so that several may come in one.
class Hands {
public:
    void move_to(game::Point point);
    void set_button(std::uint8_t button, bool down, std::uint8_t clicks = 1);
    void click(std::uint8_t button, std::uint8_t clicks = 1);
    void turn_wheel(int right, int up);
    /// A key that goes down twice repeats. One that bears a letter types it.
    void set_key(SDL_Scancode key, bool down);
    void tap(SDL_Scancode key);
    void write(std::string_view text);
    /// What an input method shows before it hands text over. Empty ends that.
    void compose(std::string_view text, int mark, int marked);
    void tell_window(SDL_WindowEventID news);
    /// Releases every key and button.
    void let_go();

    [[nodiscard]] game::Point mouse() const { return mouse_; }
    [[nodiscard]] bool holds_anything() const { return !keys_.empty() || !buttons_.empty(); }

private:
    [[nodiscard]] std::uint16_t modifiers() const;

    game::Point mouse_;
    std::set<SDL_Scancode> keys_;
    std::set<std::uint8_t> buttons_;
};

} // namespace cohort::test
