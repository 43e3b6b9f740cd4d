#pragma once

#include "engine/state/order.hpp"

namespace cohort::engine {

struct World;

/// Has a living unit drop everything for `order`; with `queued`, do it after all else.
void give_order(World& world, UnitId unit, const Order& order, bool queued = false);

/// Changes a unit's present order, and leaves those that wait behind it.
void replace_order(World& world, UnitId unit, const Order& order);

/// Goes on to the unit's next order, or leaves it idle.
void finish_order(World& world, UnitId unit);

/// Whether a unit on the map has nothing that it can do, and is not fighting.
[[nodiscard]] bool is_idle(const World& world, const Unit& unit);

} // namespace cohort::engine
