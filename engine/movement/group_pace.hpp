#pragma once

#include "engine/state/motion.hpp"

namespace cohort::engine {

struct World;

[[nodiscard]] Fixed top_speed_of(const World& world, const Body& body);

/// Enrols a walker that has just been given its goal.
void join_march(World& world, UnitSlot slot, MarchId id);

void leave_march(Motion& motion, Walk& walk);

/// How fast a member with `left` to go walks. It is counted towards the next mean.
[[nodiscard]] Fixed keep_pace(World& world, UnitSlot slot, Fixed left);

/// Notes that a member has brushed against blocked ground.
void enter_defile(March& march);

/// Ends a round in which every member has steered.
void dress_ranks(Motion& motion);

} // namespace cohort::engine
