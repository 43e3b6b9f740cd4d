#include "game/platform/event_pump.hpp"

#include <algorithm>
#include <cfloat>
#include <utility>

#include <imgui.h>

#include "game/platform/imgui_versions.hpp"
#include "game/platform/input_method.hpp"

namespace cohort::game {
namespace {

bool is_click(const SDL_Event& event) {
    return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

bool is_key(const SDL_Event& event) {
    return event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
}

/// Whether it changes where the next letter goes.
bool moves_caret(const SDL_Event& event) {
    constexpr std::array kKeys{SDLK_RETURN, SDLK_KP_ENTER, SDLK_TAB,  SDLK_BACKSPACE, SDLK_DELETE,
                               SDLK_LEFT,   SDLK_RIGHT,    SDLK_HOME, SDLK_END};
    return event.type == SDL_KEYDOWN && std::ranges::count(kKeys, event.key.keysym.sym) > 0;
}

void place_in_pixels(SDL_Event& event, float density) {
    const auto scale = [&](auto&... lengths) {
        ((lengths = static_cast<int>(static_cast<float>(lengths) * density)), ...);
    };
    if (event.type == SDL_MOUSEMOTION) {
        scale(event.motion.x, event.motion.y, event.motion.xrel, event.motion.yrel);
    } else if (is_click(event)) {
        scale(event.button.x, event.button.y);
    }
}

/// So that a mouse's side buttons can be bound like keys.
SDL_Event with_side_buttons_as_keys(const SDL_Event& event) {
    if (!is_click(event) ||
        (event.button.button != SDL_BUTTON_X1 && event.button.button != SDL_BUTTON_X2)) {
        return event;
    }
    const SDL_Scancode key =
        event.button.button == SDL_BUTTON_X1 ? SDL_SCANCODE_AC_BACK : SDL_SCANCODE_AC_FORWARD;
    return {.key = {.type = event.type == SDL_MOUSEBUTTONDOWN ? SDL_KEYDOWN : SDL_KEYUP,
                    .windowID = event.button.windowID,
                    .state = event.button.state,
                    .keysym = {.scancode = key,
                               .sym = SDL_SCANCODE_TO_KEYCODE(key),
                               .mod = static_cast<std::uint16_t>(SDL_GetModState())}}};
}

} // namespace

std::span<const SDL_Event> EventPump::pump(float density) {
    events_.clear();
    steer_input_method();
    skipped_ = std::exchange(skip_wanted_, false) && !skipped_;
    if (!skipped_) {
        take_events(density);
    }
    ImGui_ImplSDL2_NewFrame();

    // The back end has just asked for the devices' present state, which is ahead of held events.
    imgui::set_devices(mouse_ ? ImVec2{mouse_->x, mouse_->y} : ImVec2{-FLT_MAX, -FLT_MAX}, buttons_,
                       modifiers_);
    return events_;
}

bool EventPump::has_waiting() const {
    return held_ || SDL_HasEvents(SDL_WINDOWEVENT, SDL_MOUSEWHEEL) == SDL_TRUE;
}

void EventPump::take_events(float density) {
    if (held_) {
        take(*held_);
        held_.reset();
    }
    for (SDL_Event event; !held_ && SDL_PollEvent(&event) != 0;) {
        event = with_side_buttons_as_keys(event);
        place_in_pixels(event, density);
        if (must_wait(event)) {
            held_ = event;
        } else {
            take(event);
        }
    }
}

bool EventPump::must_wait(const SDL_Event& event) const {
    return std::ranges::any_of(events_, [&](const SDL_Event& earlier) {
        if (is_click(earlier)) {
            return is_click(event) || is_key(event) || event.type == SDL_MOUSEMOTION ||
                   event.type == SDL_TEXTINPUT;
        }
        if (is_key(earlier) && is_key(event)) {
            return earlier.key.keysym.scancode == event.key.keysym.scancode ||
                   earlier.key.keysym.mod != event.key.keysym.mod;
        }
        // ImGui takes a frame's letters before its keys.
        if (moves_caret(earlier) && event.type == SDL_TEXTINPUT) {
            return true;
        }
        // ImGui finds out what lies under the mouse from the frame before.
        return earlier.type == SDL_MOUSEMOTION && event.type == SDL_MOUSEBUTTONDOWN;
    });
}

void EventPump::take(const SDL_Event& event) {
    if (input_method_takes(event)) {
        return;
    }
    events_.push_back(event);
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (event.type == SDL_MOUSEMOTION) {
        mouse_ = Point{static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
    } else if (is_click(event)) {
        mouse_ = Point{static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
        constexpr std::array kImGuiOrder{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
        for (std::size_t i = 0; i < kImGuiOrder.size(); ++i) {
            if (event.button.button == kImGuiOrder[i]) {
                buttons_[i] = event.type == SDL_MOUSEBUTTONDOWN;
            }
        }
    } else if (is_key(event)) {
        modifiers_ = event.key.keysym.mod;
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE &&
               std::ranges::count(buttons_, true) == 0) {
        mouse_.reset();
    }
}

} // namespace cohort::game
