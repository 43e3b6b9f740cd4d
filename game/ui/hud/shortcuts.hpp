#pragma once

#include "game/records/format/records.hpp"
#include "game/ui/hud/viewport/scrolling.hpp"
#include "game/ui/input/commander.hpp"

// Between the player's control groups and camera bookmarks, and what a match file keeps of them.

namespace cohort::game {

[[nodiscard]] format::Shortcuts shortcuts_of(const Commander& commander,
                                             const Bookmarks& bookmarks);

/// Whatever has died, or is another's, is left out.
void restore_shortcuts(const format::Shortcuts& shortcuts, const engine::View& view,
                       Commander& commander, Bookmarks& bookmarks);

} // namespace cohort::game
