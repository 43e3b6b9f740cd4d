#pragma once

#include "engine/state/entities.hpp"
#include "engine/state/events.hpp"

#include <span>

namespace cohort::engine {

struct World;

/// The order to go into a finished building of the unit's team, if that shelters its sort.
[[nodiscard]] std::optional<Order> order_to_garrison(const World& world, const Unit& unit,
                                                     const Building& building);

/// One tick of a `Garrison` order.
void seek_shelter(World& world, Unit& unit, Events& events);

/// Lets a unit out, to its waiting orders or else the rally point. It stays if there is no way out.
void let_out(World& world, UnitId unit);

/// Sends the seat's workers near `bell` to the nearest shelters with room.
void ring_bell(World& world, const Building& bell, Events& events);

/// Sends those who answered the bell back to what they were doing.
void sound_all_clear(World& world, Seat seat, Events& events);

} // namespace cohort::engine
