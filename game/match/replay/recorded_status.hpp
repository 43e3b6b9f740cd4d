#pragma once

#include "game/records/match_file.hpp"
#include "net/session/status.hpp"

namespace cohort::game {

/// What the overlay showed of stalls, kicks, repairs and pace when the match's clock read `tick`.
[[nodiscard]] net::SessionStatus recorded_status(const MatchFile& file, engine::Tick tick);

} // namespace cohort::game
