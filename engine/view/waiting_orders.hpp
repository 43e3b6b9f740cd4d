#pragma once

#include "engine/view/view.hpp"

#include <vector>

namespace cohort::engine {

/// Makes a view of `world` show what its seat has ordered and the world has yet to apply: in the
/// stock, prices, queues, rally points, garrisons, the bell, and units' orders and stances. Nothing
/// else changes, so an order is no way to look under the fog, and every id in the view is real.
void show_waiting_orders(View& view, const World& world, std::vector<Command> waiting);

} // namespace cohort::engine
