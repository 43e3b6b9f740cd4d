#pragma once

#include "engine/world/player.hpp"

namespace cohort::engine {

struct World;

/// Every seat's points as they stand, by `ScoreRules`.
[[nodiscard]] PerSeat<Score> score_seats(const World& world);

} // namespace cohort::engine
