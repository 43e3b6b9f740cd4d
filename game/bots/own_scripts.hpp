#pragma once

#include <filesystem>
#include <string_view>

// Which scripts are this user's own. They are known by their contents, since a name is whatever
// another player says it is. Any thread may call these.

namespace cohort::game {

/// From now on, own scripts are remembered in this folder from run to run.
void keep_own_scripts(std::filesystem::path folder);

/// The user has chosen it from their own disk.
void note_own_script(std::string_view source);

/// Whether it is the user's own, or one that ships with the game.
[[nodiscard]] bool is_own_or_shipped(std::string_view source);

} // namespace cohort::game
