#include "game/cli/program.hpp"

#include <cstdio>

#include "game/cli/online.hpp"
#include "game/cli/play.hpp"
#include "game/cli/windowed.hpp"
#include "game/support/files.hpp"
#include "game/support/interrupt.hpp"
#include "game/support/text.hpp"

namespace cohort::game {
namespace {

/// Better to hear of a mistyped folder now than after the match.
Result<> check_outputs(const RunFlags& flags) {
    for (const std::string& path : {flags.report, flags.screenshot}) {
        if (Result<> writable = path.empty() ? Result<>{} : check_writable(path); !writable) {
            return writable;
        }
    }
    return {};
}

Ending carry_out(const Invocation& invocation) {
    switch (invocation.verb) {
    case Invocation::Verb::Play:
        return play(invocation);
    case Invocation::Verb::Host:
        return host(invocation);
    case Invocation::Verb::Join:
        return join(invocation);
    case Invocation::Verb::Print:
        std::fputs(invocation.text.c_str(), stdout);
        return {};
    case Invocation::Verb::Menu:
        break;
    }
    return open_main_menu(invocation);
}

Ending carry_out_and_report(const Invocation& invocation) {
    if (const Result<> writable = check_outputs(invocation.run); !writable) {
        return Ending::bad_input(writable.error());
    }
    Ending ending = carry_out(invocation);
    // A mistyped command must not cost the report of an earlier one.
    const bool refused = ending.status == ExitStatus::BadInput && ending.report.players.empty();
    if (!invocation.run.report.empty() && !refused) {
        const Result<> written = write_file(invocation.run.report, to_json(ending.report));
        if (!written && ending.status == ExitStatus::Done) {
            return Ending::bad_input(written.error());
        }
    }
    return ending;
}

} // namespace

int run_program(std::vector<std::string> words) {
    catch_interrupts();
    const auto invocation = read_command_line(std::move(words));
    const Ending ending =
        invocation ? carry_out_and_report(*invocation) : Ending::bad_input(invocation.error());
    if (ending.status != ExitStatus::Done) {
        print_line(stderr, "cohort: " + ending.cause);
    }
    return static_cast<int>(ending.status);
}

} // namespace cohort::game
