#pragma once

#include "engine/state/player.hpp"

namespace cohort::engine {

struct World;

/// Every seat's points as they stand, by `ScoreRules`.
[[nodiscard]] PerSeat<Score> score_seats(const World& world);

} // namespace cohort::engine
