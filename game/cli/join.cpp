#include "game/cli/online.hpp"
#include "game/support/text.hpp"

namespace cohort::game {

Ending join(const Invocation& invocation) {
    const Joining joining{.target = invocation.net.target, .spectate = invocation.net.spectate};
    if (const Result<> legible = check_target(joining.target); !legible) {
        return Ending::bad_input(legible.error());
    }
    const auto go_looking = [&] {
        auto gathering = Gathering::join(visitor_from(invocation), joining);
        // Whoever chooses a port means others to come in by it, and must learn what 0 became.
        if (gathering && invocation.net.port) {
            print_line(stdout, fmt::format("port: {}", (*gathering)->view().port));
        }
        return gathering;
    };
    return gather_and_play(go_looking, invocation);
}

} // namespace cohort::game
