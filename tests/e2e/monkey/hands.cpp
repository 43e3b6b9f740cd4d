#include "tests/e2e/monkey/hands.hpp"

#include <array>
#include <cmath>
#include <string>
#include <utility>

#include <SDL_keyboard.h>

#include "game/base/text/utf8.hpp"

namespace cohort::test {
namespace {

void queue(SDL_Event event) {
    SDL_PushEvent(&event);
}

} // namespace

void Hands::move_to(game::Point point) {
    const game::Point from = std::exchange(mouse_, {std::floor(point.x), std::floor(point.y)});
    queue({.motion = {.type = SDL_MOUSEMOTION,
                      .x = static_cast<int>(mouse_.x),
                      .y = static_cast<int>(mouse_.y),
                      .xrel = static_cast<int>(mouse_.x - from.x),
                      .yrel = static_cast<int>(mouse_.y - from.y)}});
}

void Hands::set_button(std::uint8_t button, bool down, std::uint8_t clicks) {
    if (down ? !buttons_.insert(button).second : buttons_.erase(button) == 0) {
        return;
    }
    queue({.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                      .button = button,
                      .state = static_cast<std::uint8_t>(down),
                      .clicks = clicks,
                      .x = static_cast<int>(mouse_.x),
                      .y = static_cast<int>(mouse_.y)}});
}

void Hands::click(std::uint8_t button, std::uint8_t clicks) {
    for (std::uint8_t count = 1; count <= clicks; ++count) {
        set_button(button, true, count);
        set_button(button, false, count);
    }
}

void Hands::turn_wheel(int right, int up) {
    queue({.wheel = {.type = SDL_MOUSEWHEEL,
                     .x = right,
                     .y = up,
                     .preciseX = static_cast<float>(right),
                     .preciseY = static_cast<float>(up)}});
}

std::uint16_t Hands::modifiers() const {
    // In the order of their scancodes.
    constexpr std::array kModifiers{KMOD_LCTRL, KMOD_LSHIFT, KMOD_LALT, KMOD_LGUI,
                                    KMOD_RCTRL, KMOD_RSHIFT, KMOD_RALT, KMOD_RGUI};
    std::uint16_t held = KMOD_NONE;
    for (const SDL_Scancode key : keys_) {
        if (key >= SDL_SCANCODE_LCTRL && key <= SDL_SCANCODE_RGUI) {
            held |= kModifiers.at(key - SDL_SCANCODE_LCTRL);
        }
    }
    return held;
}

void Hands::set_key(SDL_Scancode key, bool down) {
    const bool repeat = down && !keys_.insert(key).second;
    if (!down && keys_.erase(key) == 0) {
        return;
    }
    const SDL_Keycode symbol = SDL_GetKeyFromScancode(key);
    SDL_SetModState(static_cast<SDL_Keymod>(modifiers()));
    queue({.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                   .state = static_cast<std::uint8_t>(down),
                   .repeat = static_cast<std::uint8_t>(repeat),
                   .keysym = {.scancode = key, .sym = symbol, .mod = modifiers()}}});
    if (down && symbol >= ' ' && symbol <= '~' && (modifiers() & ~KMOD_SHIFT) == 0) {
        write(std::string(1, static_cast<char>(symbol)));
    }
}

void Hands::tap(SDL_Scancode key) {
    set_key(key, true);
    set_key(key, false);
}

void Hands::write(std::string_view text) {
    while (!text.empty()) {
        SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
        const std::string_view part = game::cut_to(text, sizeof event.text.text - 1);
        text.remove_prefix(part.copy(event.text.text, part.size()));
        queue(event);
    }
}

void Hands::compose(std::string_view text, int mark, int marked) {
    SDL_Event event{.edit = {.type = SDL_TEXTEDITING, .start = mark, .length = marked}};
    game::cut_to(text, sizeof event.edit.text - 1).copy(event.edit.text, sizeof event.edit.text);
    queue(event);
}

void Hands::tell_window(SDL_WindowEventID news) {
    queue({.window = {.type = SDL_WINDOWEVENT, .event = static_cast<std::uint8_t>(news)}});
}

void Hands::let_go() {
    while (!buttons_.empty()) {
        set_button(*buttons_.begin(), false);
    }
    while (!keys_.empty()) {
        set_key(*keys_.begin(), false);
    }
}

} // namespace cohort::test
