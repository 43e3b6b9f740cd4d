#pragma once

#include "game/files/match_file.hpp"
#include "net/lockstep/status.hpp"

namespace cohort::game {

/// What the overlay showed of stalls, kicks, repairs and pace when the match's clock read `tick`.
[[nodiscard]] net::SessionStatus recorded_status(const MatchFile& file, engine::Tick tick);

} // namespace cohort::game
