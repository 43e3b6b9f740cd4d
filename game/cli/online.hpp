#pragma once

#include "game/cli/command_line.hpp"
#include "game/cli/run_result.hpp"
#include "game/online/lobby/lobby_job.hpp"

namespace cohort::game {

/// `cohort host`: a match that others join.
[[nodiscard]] RunResult host(const CommandLine& command_line);

/// `cohort join`: joins, rejoins or watches a match.
[[nodiscard]] RunResult join(const CommandLine& command_line);

/// Opens a lobby or goes looking for one.
using OpenLobby = std::function<Result<std::unique_ptr<LobbyJob>>()>;

[[nodiscard]] OnlineOptions online_options_from(const CommandLine& command_line);

/// Waits in the lobby and then plays, with a window or without.
[[nodiscard]] RunResult play_online(const OpenLobby& open_lobby, const CommandLine& command_line);

} // namespace cohort::game
