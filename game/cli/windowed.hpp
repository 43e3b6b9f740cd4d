#pragma once

#include "game/cli/ending.hpp"
#include "game/cli/invocation.hpp"
#include "game/match/peer_options.hpp"
#include "game/match/plan.hpp"

namespace cohort::game {

/// Opens the window, and plays a solo match in it.
[[nodiscard]] Ending play_in_window(Plan plan, PeerOptions options, const RunFlags& flags);

} // namespace cohort::game
