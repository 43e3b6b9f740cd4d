#pragma once

#include <SDL_clipboard.h>
#include <gmock/gmock.h>

#include "game/base/text/text.hpp"
#include "game/content/settings/settings_file.hpp"
#include "tests/e2e/player/player.hpp"

namespace cohort::test {

inline constexpr std::string_view kSettingsName = "config/cohort/settings.toml";

/// A home whose settings file holds `text`.
inline Launch with_settings(std::string_view text) {
    Launch launch;
    std::filesystem::create_directories((*launch.home / kSettingsName).parent_path());
    launch.home->write(kSettingsName, text);
    return launch;
}

inline game::Settings settings_in(const Home& home) {
    return game::SettingsFile{*home / kSettingsName}.settings();
}

/// Opens a drop-down list, and picks from it.
inline void choose(Player& player, std::string_view list, std::string_view option, int which = 0) {
    player.press(list, which);
    player.frames(3);
    player.press(option);
}

/// The invite code on a host's screen.
inline std::string invite_of(Player& host) {
    host.until([&] {
        host.press(game::tr("Copy the code"));
        return host.sees(game::tr("Copied"));
    });
    char* text = SDL_GetClipboardText();
    std::string code = text;
    SDL_free(text);
    return code;
}

} // namespace cohort::test
