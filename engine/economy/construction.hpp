#pragma once

#include "engine/state/entities.hpp"
#include "engine/state/events.hpp"

namespace cohort::engine {

struct World;

/// The building or plan of a seat's that has its lowest x and y at `corner`; null if there is none.
[[nodiscard]] const Building* own_building_at(const World& world, Seat seat, Tile corner);

/// Pays for a building and lays its foundation, or says why not.
[[nodiscard]] Refusal plan_building(World& world, Seat seat, BuildingKindId kind, Tile corner,
                                    Events& events);

/// Pulls a building down. What has not been built yet is refunded.
void demolish(World& world, BuildingId id, Events& events);

/// The order to finish or mend a building of the unit's team, if it can and there is need.
[[nodiscard]] std::optional<Order> order_to_mend(const World& world, const Unit& unit,
                                                 const Building& building);

/// One tick of a `Build` order. When the building stands, its builders find work nearby.
void build(World& world, Unit& unit, Events& events);

/// One tick of a `Repair` order, paid for by the repairer's seat.
void repair(World& world, Unit& unit, Events& events);

} // namespace cohort::engine
