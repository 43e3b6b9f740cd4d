#pragma once

#include "game/ui/screens/setup/setup_view.hpp"

namespace cohort::game {

/// A row for each seat and spectator, filling the rest of the present panel.
void draw_seat_list(const SetupView& view, SetupRequests& requests);

} // namespace cohort::game
