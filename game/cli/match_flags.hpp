#pragma once

#include "game/cli/invocation.hpp"
#include "game/match/peer_options.hpp"
#include "game/match/plan.hpp"
#include "net/lockstep/roster.hpp"

namespace cohort::game {

/// The match that the flags ask for, with `people` in the first seats and the opponents after them.
[[nodiscard]] Result<Plan> plan_from(const MatchFlags& flags, int people);

/// The pace and the patience that a host's flags ask for.
[[nodiscard]] net::MatchOptions match_options_from(const Invocation& invocation);

[[nodiscard]] Result<PeerOptions> peer_options_from(const Invocation& invocation);

} // namespace cohort::game
