#pragma once

#include "engine/state/entities.hpp"

#include <optional>

// Where a worker finds work by itself. It looks only at what its seat knows.

namespace cohort::engine {

struct World;

/// The order to gather from the deposit that a unit's seat remembers on `tile`, if the unit can.
[[nodiscard]] std::optional<Order> order_to_gather(const World& world, const Unit& unit, Tile tile);
/// The same for an animal, and for one of its seat's finished farms.
[[nodiscard]] std::optional<Order> order_to_gather(const World& world, const Unit& unit,
                                                   const Unit& prey);
[[nodiscard]] std::optional<Order> order_to_gather(const World& world, const Unit& unit,
                                                   const Building& farm);

/// Whether the unit can get at the deposit on `tile`, and others have left it room there.
[[nodiscard]] bool has_room_at(const World& world, const Unit& unit, Tile tile);

/// Who works a farm or is on the way to; nobody if it is free.
[[nodiscard]] UnitId farmer_of(const World& world, const Building& farm);

/// More of `deposit` near `around`, other than what the unit's order names: a tile with room, a
/// free farm, or game that does not fight back.
[[nodiscard]] std::optional<Order> find_more(const World& world, const Unit& unit,
                                             DepositKindId deposit, Vec around);

/// The nearest thing to gather that a new drop-off takes in.
[[nodiscard]] std::optional<Order> find_work_at(const World& world, const Unit& unit,
                                                const Building& drop_off);

/// The nearest of its seat's buildings that takes the unit's load and can be walked to.
[[nodiscard]] const Building* find_drop_off(const World& world, const Unit& unit);

/// The nearest of its seat's foundations close by.
[[nodiscard]] const Building* find_foundation(const World& world, const Unit& unit);

} // namespace cohort::engine
