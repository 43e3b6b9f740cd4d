#pragma once

#include "game/cli/ending.hpp"
#include "game/cli/invocation.hpp"
#include "game/online/gathering.hpp"

namespace cohort::game {

/// `cohort host`: a match that others join.
[[nodiscard]] Ending host(const Invocation& invocation);

/// `cohort join`: joins, rejoins or watches a match.
[[nodiscard]] Ending join(const Invocation& invocation);

/// Opens a lobby or goes looking for one.
using Gather = std::function<Result<std::unique_ptr<Gathering>>()>;

[[nodiscard]] Visitor visitor_from(const Invocation& invocation);

/// Waits in the lobby and then plays, with a window or without.
[[nodiscard]] Ending gather_and_play(const Gather& gather, const Invocation& invocation);

} // namespace cohort::game
