#pragma once

#include "engine/core/handle.hpp"
#include "engine/core/seat.hpp"
#include "engine/core/vec.hpp"
#include "engine/rules/ids.hpp"
#include "engine/state/fog_memory.hpp"

namespace cohort::engine {

struct World;

/// Notes what has come into sight and what has left it. Runs right after the fog is drawn.
void update_memory(World& world);

/// The same for every building at once: for the starting world.
void survey_buildings(World& world);

/// To be called before the deposit on `tile` becomes `fresh`.
void remember_deposit(World& world, Tile tile, DepositKindId fresh);

/// Works `FogMemory::deposits` out from the terrain and the stale tiles.
void rebuild_remembered_deposits(World& world);

/// How `seat` remembers a building that it does not see; null if it does not.
[[nodiscard]] const Ghost* find_ghost(const World& world, BuildingId id, Seat seat);

} // namespace cohort::engine
