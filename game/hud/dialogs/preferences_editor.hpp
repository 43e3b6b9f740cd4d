#pragma once

#include <optional>
#include <string>

#include "game/input/preferences.hpp"

namespace cohort::game {

/// Widgets that change the preferences and rebind keys. They flow down the present panel.
class PreferencesEditor {
public:
    void draw(Preferences& preferences);
    /// Offer every key press here first. Returns whether a new binding was waiting for it.
    bool take_key(KeyBindings& keys, Chord pressed);

private:
    void draw_keys(KeyBindings& keys);

    int tab_ = 0;
    std::optional<KeyAction> listening_;
    std::string note_;
};

} // namespace cohort::game
