#pragma once

#include "game/ui/screens/setup/table.hpp"

namespace cohort::game {

/// A row for each seat and spectator, filling the rest of the present panel.
void draw_seat_list(const Table& table, TableWishes& wishes);

} // namespace cohort::game
