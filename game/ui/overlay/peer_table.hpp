#pragma once

#include "game/ui/overlay/history.hpp"
#include "game/ui/overlay/wording.hpp"

namespace cohort::game {

/// Draws a row for each other player: the route to them, and all that its link has measured.
void draw_peer_table(const net::SessionStatus& status, const History& history,
                     const Wording& wording);

} // namespace cohort::game
