#pragma once

#include <optional>
#include <string>

#include "game/content/settings/settings.hpp"

namespace cohort::game {

/// The dialog that changes the settings, in the main menu and in a match.
class SettingsEditor {
public:
    /// True once the player has pressed Back.
    [[nodiscard]] bool draw(Settings& settings);
    /// Offer every key press here first. Returns whether a new binding or a text field takes it.
    bool take_key(KeyBindings& keys, Chord pressed);

private:
    void draw_keys(KeyBindings& keys);

    int tab_ = 0;
    std::optional<KeyAction> listening_;
    std::string note_;
};

} // namespace cohort::game
