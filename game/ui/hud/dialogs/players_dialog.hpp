#pragma once

#include "game/ui/hud/common/hud.hpp"

namespace cohort::game {

/// Every seat with its civilisation, team, handicap and share of units, and buttons to send it
/// tribute or vote it out. Returns whether it was closed.
[[nodiscard]] bool draw_players_dialog(const Hud& hud);

/// A square of the seat's colour and its name, as the first cell of a table's row.
void show_seat(const Hud& hud, engine::Seat seat, float height_px);

} // namespace cohort::game
