#pragma once

#include "game/cli/run_result.hpp"
#include "game/match/live_match.hpp"

namespace cohort::game {

/// Plays a solo match on one thread, as fast as it goes.
[[nodiscard]] RunResult play_headless(Plan plan, PeerOptions options);

/// Follows a match on the real clock to its end, printing its news.
[[nodiscard]] RunResult follow_headless(LiveMatch& live);

/// Names the winners, if there are any.
void print_result(const Report& report);

} // namespace cohort::game
