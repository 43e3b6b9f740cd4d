#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/base/errors/result.hpp"
#include "game/content/settings/settings.hpp"

// The settings as TOML. docs/player/settings.md lists the keys.

namespace cohort::game {

inline constexpr int kSettingsFormat = 2;
/// Before this format `listed` was on unless turned off, and so shows no wish to admit strangers.
inline constexpr int kListedByChoiceFormat = 2;

/// What a settings file says.
struct SettingsReading {
    Settings settings;
    int format = kSettingsFormat;
    std::vector<std::string> mistakes; ///< Values that were refused, and left at their defaults.
    std::vector<std::string> unknown;  ///< Keys that mean nothing to this release.
};

/// Fails if the text is not TOML. `file` is what messages call it.
[[nodiscard]] Result<SettingsReading> read_settings(std::string_view text, std::string file);

/// `text` with what has changed from `before` to `after`, and with any key that it lacks. All else
/// in it stays: unknown keys, and what another game on this machine has changed meanwhile.
[[nodiscard]] std::string revise_settings(std::string_view text, const Settings& before,
                                          const Settings& after);

/// `text` with every known key set from `settings`.
[[nodiscard]] std::string mend_settings(std::string_view text, const Settings& settings);

} // namespace cohort::game
