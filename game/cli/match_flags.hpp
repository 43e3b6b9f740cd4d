#pragma once

#include "game/cli/command_line.hpp"
#include "game/match/peer_options.hpp"
#include "game/records/plan.hpp"
#include "net/session/roster.hpp"

namespace cohort::game {

/// The match that the flags ask for, with `people` in the first seats and the opponents after them.
/// The first seat has `own_name`, unless that is empty. What comes back has passed `check`.
[[nodiscard]] Result<Plan> plan_from(const MatchFlags& flags, int people,
                                     std::string_view own_name = {});

/// The pace and the patience that a host's flags ask for.
[[nodiscard]] net::MatchOptions match_options_from(const CommandLine& command_line);

[[nodiscard]] Result<PeerOptions> peer_options_from(const CommandLine& command_line);

} // namespace cohort::game
