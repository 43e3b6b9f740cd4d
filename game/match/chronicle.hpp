#pragma once

#include "game/match/frame.hpp"

namespace cohort::engine {
struct World;
}

namespace cohort::game {

/// A point of each of the end screen's graphs.
[[nodiscard]] Sample sample_of(const engine::World& world);

} // namespace cohort::game
