#include "game/cli/play.hpp"

#include "game/cli/headless.hpp"
#include "game/cli/match_flags.hpp"
#include "game/cli/replay.hpp"
#include "game/cli/windowed.hpp"

namespace cohort::game {

Ending play(const Invocation& invocation) {
    MatchFlags flags = invocation.match;
    if (!flags.opponents && flags.scenario.empty()) {
        flags.opponents = std::vector<std::string>{"normal"};
    }
    auto options = peer_options_from(invocation);
    if (!options) {
        return Ending::bad_input(options.error());
    }
    auto plan = invocation.file.path.empty() ? plan_from(flags, 1, invocation.net.name)
                                             : loaded_plan(invocation, false);
    if (!plan) {
        return Ending::bad_input(plan.error());
    }
    settle(*plan);
    return invocation.run.headless ? race_through(std::move(*plan), std::move(*options))
                                   : play_in_window(*plan, std::move(*options), invocation.run);
}

} // namespace cohort::game
