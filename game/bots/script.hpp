#pragma once

#include <array>
#include <string>
#include <string_view>

#include "game/base/errors/result.hpp"

namespace cohort::game {

inline constexpr std::array<std::string_view, 4> kBotLevels{"easy", "normal", "hard", "idle"};
/// The level that gathers and defends for an absent player.
inline constexpr std::string_view kCaretakerLevel = "caretaker";
/// The level that plays where a person or a script cannot.
inline constexpr std::string_view kStandInLevel = "normal";

/// Which bot plays a seat: a level that ships with the game, or somebody's own script.
struct BotScript {
    std::string name;   ///< The level, or the file's name as errors give it.
    std::string source; ///< Empty for a level.
};

/// What `--ai` and `--bot` take: a level, or the path of a `.lua` file, which is read now, and
/// is from then on one of the user's own scripts.
[[nodiscard]] Result<BotScript> find_bot(const std::string& level_or_path);

} // namespace cohort::game
