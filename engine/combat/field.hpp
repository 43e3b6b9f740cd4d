#pragma once

#include "engine/core/handle.hpp"
#include "engine/core/vec.hpp"

#include <cstdint>

// The field is where units walk, fight and see: the world's `motion`, `combat`, `sight` and
// `history`. These functions keep the four in step with the world's units.

namespace cohort::engine {

struct World;

/// Lays out an empty field. The world has its map, seats and teams, and no units yet.
void open_field(World& world);

/// Checks a loaded world's field against the rest of it, and rebuilds what was not saved. The
/// world's paths and stats are in place. False if it is damaged.
[[nodiscard]] bool restore_field(World& world);

/// Whether every index and position in the field is in range, and its counts add up.
[[nodiscard]] bool field_is_sound(const World& world);

/// Puts a unit that has just been created on the map.
void enter_field(World& world, UnitId id, Vec position, std::uint8_t facing);

/// Takes a unit off the map, as it dies or goes into a building. Its body keeps its last position.
void leave_field(World& world, UnitId id);

/// Puts a unit that comes out of a building back on the map.
void return_to_field(World& world, UnitId id, Vec position);

} // namespace cohort::engine
