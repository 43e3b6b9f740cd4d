#pragma once

#include <string>

namespace cohort::game {

/// Shows a `LobbyView::key_warning` until the player has read it, and then empties it. The card is
/// not modal, so that nobody waits for this player meanwhile. Its seat code can be copied.
void draw_key_warning(std::string& warning);

} // namespace cohort::game
