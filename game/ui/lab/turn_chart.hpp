#pragma once

#include "game/ui/lab/lab.hpp"
#include "game/ui/overlay/wording.hpp"

namespace cohort::game {

/// Fills the rest of the ImGui window with a chart of time: a lane of turns for each peer, and the
/// datagrams that cross between the lanes. A click drops one that is still in flight.
void draw_turn_chart(Lab& lab, const Wording& wording);

} // namespace cohort::game
