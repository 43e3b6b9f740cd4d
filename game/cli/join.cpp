#include "game/cli/online.hpp"

namespace cohort::game {

Ending join(const Invocation& invocation) {
    const Joining joining{.target = invocation.net.target, .spectate = invocation.net.spectate};
    if (!joining.target.empty()) {
        if (const Result<> legible = check_target(joining.target); !legible) {
            return Ending::bad_input(legible.error());
        }
    }
    return gather_and_play([&] { return Gathering::join(visitor_from(invocation), joining); },
                           invocation);
}

} // namespace cohort::game
