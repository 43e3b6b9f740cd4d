#include "game/base/text/text.hpp"
#include "game/cli/online.hpp"

namespace cohort::game {

RunResult join(const CommandLine& command_line) {
    const Joining joining{.target = command_line.net.target, .spectate = command_line.net.spectate};
    if (const Result<> legible = check_target(joining.target); !legible) {
        return RunResult::bad_input(legible.error());
    }
    const auto go_looking = [&] {
        auto lobby = LobbyJob::join(online_options_from(command_line), joining);
        // Whoever chooses a port means others to come in by it, and must learn what 0 became.
        if (lobby && command_line.net.port) {
            print_line(stdout, fmt::format("port: {}", (*lobby)->view().port));
        }
        return lobby;
    };
    return play_online(go_looking, command_line);
}

} // namespace cohort::game
