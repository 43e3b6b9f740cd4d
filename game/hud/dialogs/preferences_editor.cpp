#include "game/hud/dialogs/preferences_editor.hpp"

#include <array>
#include <cmath>

#include <SDL_scancode.h>
#include <imgui.h>

#include "game/support/text.hpp"
#include "game/widgets/controls.hpp"
#include "game/widgets/panels.hpp"

namespace cohort::game {
namespace {

void draw_mouse_options(Preferences& preferences) {
    constexpr float kSpeedStep = 0.25F;
    ui::caption(tr("Scroll speed"), 130);
    ui::slider("speed", preferences.scroll_speed, kSpeedStep, 3,
               fmt::format("×{:g}", preferences.scroll_speed));
    preferences.scroll_speed = std::round(preferences.scroll_speed / kSpeedStep) * kSpeedStep;
    ui::checkbox(tr("Scroll when the mouse is at the window's edge"), preferences.edge_scrolling);
    ui::checkbox(tr("Keep the mouse inside the window"), preferences.confine_cursor);
    ui::hint(tr("It is let go while the match is paused or a dialog is open."));
    ui::checkbox(tr("Touchpad: two fingers scroll, and zoom with Ctrl"), preferences.wheel_scrolls);
    ui::checkbox(tr("Predict my units' movement"), preferences.prediction);
    ui::hint(tr("Your units set off the moment you click, ahead of the turn. It never changes the "
                "outcome."));
}

} // namespace

void PreferencesEditor::draw(Preferences& preferences) {
    const std::array<std::string, 2> titles{tr("Controls"), tr("Keys")};
    if (ui::tabs(titles, tab_)) {
        listening_.reset();
    }
    ui::gap(2);
    if (tab_ == 0) {
        draw_mouse_options(preferences);
    } else {
        draw_keys(preferences.keys);
    }
    ui::gap(2);
}

void PreferencesEditor::draw_keys(KeyBindings& keys) {
    {
        const ui::Scroller list{"keys", ui::px(340)};
        for (int index = 0; index < kKeyActions; ++index) {
            // The named keys come first, since they are the ones that players look for.
            const KeyAction action =
                KeyAction::Grid + (index + static_cast<int>(KeyAction::GoTo)) % kKeyActions;
            const std::string key = chord_label(keys.chord(action));
            const bool listening = listening_ == action;
            ImGui::PushID(index);
            ui::draw_text(ui::reserve(ui::px(300), ui::px(26)), action_title(action));
            ImGui::SameLine();
            if (ui::button(listening     ? tr("Press a key…")
                           : key.empty() ? tr("none")
                                         : key,
                           {.height = 26, .chosen = listening, .font = Font::Small})) {
                listening_ = listening ? std::nullopt : std::optional{action};
            }
            ImGui::PopID();
        }
    }
    if (ui::button(
            tr("Restore defaults"),
            {.width = 160, .height = 28, .enabled = keys != KeyBindings{}, .font = Font::Small})) {
        keys = {};
        note_.clear();
    }
    ImGui::SameLine();
    ui::draw_text(ui::reserve(0, ui::px(28)), note_, {.font = Font::Small, .colour = ui::kGold});
}

bool PreferencesEditor::take_key(KeyBindings& keys, Chord pressed) {
    if (!listening_) {
        return false;
    }
    if (pressed.scancode >= SDL_SCANCODE_LCTRL && pressed.scancode <= SDL_SCANCODE_RGUI) {
        return true;
    }
    if (pressed.scancode != SDL_SCANCODE_ESCAPE || listening_ == KeyAction::Cancel) {
        const std::optional<KeyAction> loser = keys.bind(*listening_, pressed);
        note_ = loser ? tr("Now without a key: {}", action_title(*loser)) : "";
    }
    listening_.reset();
    return true;
}

} // namespace cohort::game
