#pragma once

#include "engine/core/handle.hpp"
#include "engine/core/seat.hpp"
#include "engine/core/vec.hpp"
#include "engine/rules/ids.hpp"

#include <cstdint>

namespace cohort::engine {

struct World;

/// Creates a unit on the map. Invalidates references to other units.
UnitId spawn_unit(World& world, Seat owner, UnitKindId kind, Vec position, std::uint8_t facing = 1);

/// Puts a unit that is new, or comes out of a building, on the map.
void put_on_map(World& world, UnitId id, Vec position);

} // namespace cohort::engine
