#include "game/cli/play.hpp"

#include "game/cli/headless.hpp"
#include "game/cli/match_flags.hpp"
#include "game/cli/replay.hpp"
#include "game/cli/windowed.hpp"

namespace cohort::game {

RunResult play(const CommandLine& command_line) {
    MatchFlags flags = command_line.match;
    if (!flags.opponents && flags.scenario.empty()) {
        flags.opponents = std::vector<std::string>{"normal"};
    }
    auto options = peer_options_from(command_line);
    if (!options) {
        return RunResult::bad_input(options.error());
    }
    auto plan = command_line.file.path.empty() ? plan_from(flags, 1, command_line.net.name)
                                               : loaded_plan(command_line, false);
    if (!plan) {
        return RunResult::bad_input(plan.error());
    }
    settle(*plan);
    return command_line.run.headless ? play_headless(std::move(*plan), std::move(*options))
                                     : play_in_window(*plan, std::move(*options), command_line.run);
}

} // namespace cohort::game
