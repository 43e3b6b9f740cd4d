#pragma once

#include "engine/movement/motion.hpp"

namespace cohort::engine {

/// Enrols a walker that has just been given its goal.
void join_march(Motion& motion, UnitSlot slot, MarchId id, Fixed top_speed);

void leave_march(Motion& motion, Walk& walk);

/// How fast a member with `left` to go walks. It is counted towards the next mean.
[[nodiscard]] Fixed keep_pace(March& march, Fixed left, Fixed top_speed);

/// Notes that a member has brushed against blocked ground.
void enter_defile(March& march);

/// Ends a round in which every member has steered.
void dress_ranks(Motion& motion);

} // namespace cohort::engine
