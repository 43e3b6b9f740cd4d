#pragma once

#include <functional>

#include <SDL_events.h>
#include <SDL_keyboard.h>

#include "game/platform/window.hpp"

namespace cohort::game {

/// A real window on SDL's dummy driver, which needs no display.
class UnseenWindow {
public:
    explicit UnseenWindow(int width = 1280, int height = 720) {
        SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
        window_ = Window::open({.width = width, .height = height}).value();
    }

    Window& operator*() const { return *window_; }
    Window* operator->() const { return window_.get(); }

    void frame(const std::function<void()>& draw) const {
        window_->begin_frame();
        draw();
        window_->end_frame();
    }

    static void push_motion(Point to) {
        SDL_Event event{.motion = {.type = SDL_MOUSEMOTION,
                                   .x = static_cast<int>(to.x),
                                   .y = static_cast<int>(to.y)}};
        SDL_PushEvent(&event);
    }

    /// It takes three frames to arrive: the move, the press and the release.
    static void push_click(Point at, std::uint8_t button = SDL_BUTTON_LEFT) {
        push_motion(at);
        for (const std::uint32_t type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
            SDL_Event event{.button = {.type = type,
                                       .button = button,
                                       .x = static_cast<int>(at.x),
                                       .y = static_cast<int>(at.y)}};
            SDL_PushEvent(&event);
        }
    }

    /// It takes two frames.
    static void push_key(SDL_Scancode key) {
        for (const std::uint32_t type : {SDL_KEYDOWN, SDL_KEYUP}) {
            SDL_Event event{
                .key = {.type = type,
                        .keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)}}};
            SDL_PushEvent(&event);
        }
    }

private:
    std::unique_ptr<Window> window_;
};

} // namespace cohort::game
