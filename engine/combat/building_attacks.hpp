#pragma once

#include "engine/state/events.hpp"

namespace cohort::engine {

struct World;

/// How many projectiles a building looses at once, with those that its garrison adds.
[[nodiscard]] std::int32_t volley_of(const World& world, const Building& building);

/// Has a building shoot at `target` while that is in range.
void aim_building(World& world, BuildingId building, Target target);

/// One tick of every building that shoots.
void run_building_attacks(World& world, Events& events);

} // namespace cohort::engine
