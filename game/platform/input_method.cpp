#include "game/platform/input_method.hpp"

#include <optional>
#include <utility>

#include <SDL.h>
#include <imgui.h>

#include "game/platform/fonts.hpp"

namespace cohort::game {
namespace {

struct InputMethod {
    Composition composition;
    std::optional<Rect> caret; ///< Of the field that was active in the last frame.
    SDL_Rect placed{};
    /// Until one has shown itself, text input stays on: turning it on takes a frame or two, in
    /// which a quick typist's first letters would be lost.
    bool present = false;
};

InputMethod& input_method() {
    static InputMethod state;
    return state;
}

void compose(const char* text, int mark, int marked) {
    input_method().composition = {text, mark, marked};
    input_method().present |= *text != '\0';
}

/// On a dense screen the window's units are larger than ImGui's pixels.
SDL_Rect in_window_units(Rect rect) {
    float units = 1;
    if (SDL_Window* window = SDL_GetKeyboardFocus(); window && ImGui::GetIO().DisplaySize.x > 0) {
        int width = 0;
        SDL_GetWindowSize(window, &width, nullptr);
        units = static_cast<float>(width) / ImGui::GetIO().DisplaySize.x;
    }
    const auto whole = [&](float px) { return static_cast<int>(px * units); };
    return {whole(rect.x), whole(rect.y), whole(rect.width), whole(rect.height)};
}

} // namespace

const Composition& composition() {
    return input_method().composition;
}

void type_at(Rect caret) {
    input_method().caret = caret;
}

void steer_input_method() {
    InputMethod& state = input_method();
    if (const std::optional<Rect> caret = std::exchange(state.caret, std::nullopt)) {
        const SDL_Rect place = in_window_units(*caret);
        if (SDL_RectEquals(&place, &state.placed) == SDL_FALSE) {
            state.placed = place;
            SDL_SetTextInputRect(&state.placed);
        }
        if (SDL_IsTextInputActive() == SDL_FALSE) {
            SDL_StartTextInput();
        }
    } else {
        state.composition = {};
        state.placed = {};
        if (state.present && SDL_IsTextInputActive() == SDL_TRUE) {
            SDL_StopTextInput();
        }
    }
}

bool input_method_takes(const SDL_Event& event) {
    switch (event.type) {
    case SDL_TEXTEDITING:
        compose(event.edit.text, event.edit.start, event.edit.length);
        return true;
    case SDL_TEXTEDITING_EXT:
        compose(event.editExt.text, event.editExt.start, event.editExt.length);
        SDL_free(event.editExt.text);
        return true;
    case SDL_TEXTINPUT:
        input_method().composition = {};
        prepare_glyphs(event.text.text, font(Font::Body));
        return false;
    case SDL_KEYDOWN:
        // Enter, Escape, Backspace and the arrows are choosing among candidates.
        return !composition().text.empty();
    default:
        return false;
    }
}

} // namespace cohort::game
