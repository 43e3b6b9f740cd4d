#pragma once

#include "game/cli/command_line.hpp"
#include "game/cli/ending.hpp"
#include "game/online/lobby/lobby_thread.hpp"

namespace cohort::game {

/// `cohort host`: a match that others join.
[[nodiscard]] Ending host(const CommandLine& command_line);

/// `cohort join`: joins, rejoins or watches a match.
[[nodiscard]] Ending join(const CommandLine& command_line);

/// Opens a lobby or goes looking for one.
using Gather = std::function<Result<std::unique_ptr<LobbyThread>>()>;

[[nodiscard]] OnlineOptions visitor_from(const CommandLine& command_line);

/// Waits in the lobby and then plays, with a window or without.
[[nodiscard]] Ending gather_and_play(const Gather& gather, const CommandLine& command_line);

} // namespace cohort::game
