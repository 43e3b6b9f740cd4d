#pragma once

#include "game/cli/command_line.hpp"
#include "game/cli/online.hpp"
#include "game/cli/run_result.hpp"
#include "game/match/peer_options.hpp"
#include "game/records/plan.hpp"

namespace cohort::game {

class Playback;

/// Before any command that opens a window: starts the log, and takes from the player's settings
/// what no flag has said.
void prepare_for_window(CommandLine& command_line);

/// `cohort` with no command. Its report is that of the last match played.
[[nodiscard]] RunResult open_main_menu(const CommandLine& command_line);

/// Opens the window, and plays a solo match in it.
[[nodiscard]] RunResult play_in_window(const Plan& plan, PeerOptions options,
                                       const RunFlags& flags);

/// Opens the window on the replay viewer.
[[nodiscard]] RunResult watch_in_window(Playback playback, PeerOptions options,
                                        const CommandLine& command_line);

/// Opens the window, and only then calls `open_lobby`. Shows the lobby, and then the match.
[[nodiscard]] RunResult play_online_in_window(const OpenLobby& open_lobby, PeerOptions options,
                                              const CommandLine& command_line);

} // namespace cohort::game
