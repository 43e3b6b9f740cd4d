#include "game/ui/settings/settings_editor.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <SDL_scancode.h>
#include <imgui.h>

#include "game/base/locale/languages.hpp"
#include "game/base/text/text.hpp"
#include "game/online/online_options.hpp"
#include "game/ui/widgets/controls.hpp"
#include "game/ui/widgets/panels.hpp"
#include "net/lobby/people.hpp"

namespace cohort::game {
namespace {

constexpr float kSettingCaptionWidth = 170;
/// The same on every tab, so that nothing moves under the mouse.
constexpr float kSettingsBodyHeight = 372;

void stepped_slider(const char* id, float& value, float least, float most, float step,
                    std::string_view reading) {
    if (ui::slider(id, value, least, most, reading)) {
        // By way of whole hundredths, which is what the file keeps.
        value = std::round(std::round(value / step) * step * 100) / 100;
    }
}

std::string in_percent(float fraction) {
    return tr("{}%", std::lround(fraction * 100));
}

void draw_language_choice(std::string& code) {
    std::vector<std::string> names{tr("As the system ({})", locale_language().name)};
    int chosen = 0;
    for (const Language& offered : languages()) {
        chosen = offered.code == code ? static_cast<int>(names.size()) : chosen;
        names.push_back(offered.name);
    }
    ui::caption(tr("Language"), kSettingCaptionWidth);
    if (ui::combo("language", names, chosen)) {
        code = chosen == 0 ? "" : languages()[chosen - 1].code;
    }
}

void draw_scale_choice(float& scale) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float most = std::min(window.x / ui::kSmallestWindow.x, window.y / ui::kSmallestWindow.y);
    std::vector<float> scales{0};
    for (const float offered : {0.75F, 0.85F, 1.F, 1.25F, 1.5F, 1.75F, 2.F, 2.5F, 3.F}) {
        if (offered <= most && offered != scale) {
            scales.push_back(offered);
        }
    }
    if (scale != 0) {
        scales.insert(std::ranges::lower_bound(scales, scale), scale);
    }
    std::vector<std::string> names(scales.size());
    std::ranges::transform(scales, names.begin(), in_percent);
    names.front() = tr("Follow the window");
    int chosen = static_cast<int>(std::ranges::find(scales, scale) - scales.begin());
    ui::caption(tr("Interface size"), kSettingCaptionWidth);
    if (ui::combo("scale", names, chosen)) {
        scale = scales[chosen];
    }
    ui::hint(tr("A larger window has room for larger sizes."));
}

void draw_general_settings(Settings& settings) {
    ui::caption(tr("Your name"), kSettingCaptionWidth);
    ui::text_field("name", settings.name,
                   {.max_bytes = net::kMaxNameBytes, .placeholder = tr("Player")});
    draw_language_choice(settings.language);
    draw_scale_choice(settings.window.ui_scale);
    ui::caption("", kSettingCaptionWidth);
    ui::checkbox(tr("Full screen (F11)"), settings.window.full_screen);
    ui::rule();
    ui::caption(tr("Server"), kSettingCaptionWidth);
    ui::text_field("server", settings.server, {.placeholder = tr("None")});
    if (!settings.server.empty() && !ImGui::IsItemActive()) {
        if (const Result<> legible = check_server(settings.server); !legible) {
            ui::paragraph(ui::one_line(legible.error().message),
                          {.font = Font::Small, .colour = ui::kBad});
        }
    }
    ui::paragraph(tr("The address of someone's Cohort server. It lists games, and connects players "
                     "whose routers are in the way."),
                  {.font = Font::Small, .colour = ui::kFaint});
    ui::checkbox(tr("Ask my router to open a port (UPnP)"), settings.upnp);
    ui::hint(tr("It is asked when you host, or join a host outside your network. The port is "
                "closed again when you leave."));
}

void draw_volumes(Volumes& volumes) {
    const auto volume = [](const char* id, const char* caption, float& value) {
        ui::caption(caption, kSettingCaptionWidth);
        stepped_slider(id, value, 0, 1, 0.05F, value == 0 ? tr("Off") : in_percent(value));
    };
    volume("master", tr("All sound"), volumes.master);
    ui::rule();
    volume("effects", tr("Orders and battle"), volumes.effects);
    volume("alerts", tr("Alerts"), volumes.alerts);
    volume("ambience", tr("Ambience"), volumes.ambience);
    volume("music", tr("Music"), volumes.music);
}

void draw_mouse_options(Preferences& preferences) {
    constexpr float kSpeedStep = 0.25F;
    ui::caption(tr("Scroll speed"), kSettingCaptionWidth);
    stepped_slider("speed", preferences.scroll_speed, kSpeedStep, 3, kSpeedStep,
                   fmt::format("×{:g}", preferences.scroll_speed));
    ui::checkbox(tr("Scroll when the mouse is at the window's edge"), preferences.edge_scrolling);
    ui::checkbox(tr("Keep the mouse inside the window"), preferences.confine_cursor);
    ui::hint(tr("It is let go while the match is paused or a dialog is open."));
    ui::checkbox(tr("Touchpad: two fingers scroll, and zoom with Ctrl"), preferences.wheel_scrolls);
    ui::checkbox(tr("Predict my units' movement"), preferences.prediction);
    ui::hint(tr("Your units set off the moment you click, ahead of the turn. It never changes the "
                "outcome."));
}

} // namespace

bool SettingsEditor::draw(Settings& settings) {
    const ui::Dialog dialog{"settings", tr("Settings"), {.width = 640}};
    const std::array<std::string, 4> titles{tr("General"), tr("Sound"), tr("Controls"), tr("Keys")};
    if (ui::tabs(titles, tab_)) {
        listening_.reset();
    }
    ui::gap(2);
    const float end = ImGui::GetCursorPosY() + ui::px(kSettingsBodyHeight);
    switch (tab_) {
    case 0:
        draw_general_settings(settings);
        break;
    case 1:
        draw_volumes(settings.volumes);
        break;
    case 2:
        draw_mouse_options(settings.controls);
        break;
    default:
        draw_keys(settings.controls.keys);
    }
    ImGui::SetCursorPosY(std::max(end, ImGui::GetCursorPosY()));
    const bool back = ui::button(tr("Back"), {.primary = true});
    if (back) {
        listening_.reset();
    }
    return back;
}

void SettingsEditor::draw_keys(KeyBindings& keys) {
    {
        const ui::Scroller list{"keys", ui::px(kSettingsBodyHeight - 46)};
        for (int index = 0; index < kKeyActions; ++index) {
            // The named keys come first, since they are the ones that players look for.
            const KeyAction action =
                KeyAction::Grid + (index + static_cast<int>(KeyAction::GoTo)) % kKeyActions;
            const std::string key = chord_label(keys.chord(action));
            const bool listening = listening_ == action;
            ImGui::PushID(index);
            ui::draw_text(ui::reserve(ui::px(360), ui::px(26)), action_title(action),
                          {.colour = key.empty() ? ui::kBad : ui::kText});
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

bool SettingsEditor::take_key(KeyBindings& keys, Chord pressed) {
    if (!listening_) {
        return ImGui::GetIO().WantTextInput;
    }
    if (pressed.scancode >= SDL_SCANCODE_LCTRL && pressed.scancode <= SDL_SCANCODE_RGUI) {
        return true;
    }
    if (is_full_screen_key(pressed)) {
        note_ = tr("That key is kept for full screen.");
    } else if (parse_chord(chord_text(pressed)) != pressed) {
        note_ = tr("That key has no name to be saved under.");
    } else if (pressed.scancode != SDL_SCANCODE_ESCAPE || listening_ == KeyAction::Cancel) {
        const std::optional<KeyAction> loser = keys.bind(*listening_, pressed);
        note_ = loser ? tr("Now without a key: {}", action_title(*loser)) : "";
    }
    listening_.reset();
    return true;
}

} // namespace cohort::game
