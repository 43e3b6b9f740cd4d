#include "game/base/text/text.hpp"
#include "game/cli/online.hpp"

namespace cohort::game {

Ending join(const CommandLine& command_line) {
    const Joining joining{.target = command_line.net.target, .spectate = command_line.net.spectate};
    if (const Result<> legible = check_target(joining.target); !legible) {
        return Ending::bad_input(legible.error());
    }
    const auto go_looking = [&] {
        auto gathering = LobbyThread::join(visitor_from(command_line), joining);
        // Whoever chooses a port means others to come in by it, and must learn what 0 became.
        if (gathering && command_line.net.port) {
            print_line(stdout, fmt::format("port: {}", (*gathering)->view().port));
        }
        return gathering;
    };
    return gather_and_play(go_looking, command_line);
}

} // namespace cohort::game
