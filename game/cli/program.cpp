#include "game/cli/program.hpp"

#include <cstdio>
#include <tuple>

#include "game/bots/own_scripts.hpp"
#include "game/cli/online.hpp"
#include "game/cli/outputs.hpp"
#include "game/cli/play.hpp"
#include "game/cli/replay.hpp"
#include "game/cli/serve.hpp"
#include "game/cli/windowed.hpp"
#include "game/support/crash/crash_log.hpp"
#include "game/support/files.hpp"
#include "game/support/interrupt.hpp"
#include "game/support/language.hpp"
#include "game/support/log.hpp"
#include "game/support/out_of_memory.hpp"
#include "game/support/places.hpp"
#include "game/support/text.hpp"

namespace cohort::game {
namespace {

/// Ahead of the other flags, so that their help and their errors come in that language.
void choose_language(const std::vector<std::string>& words) {
    constexpr std::string_view kJoined = "--lang=";
    std::string code;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i].starts_with(kJoined)) {
            code = words[i].substr(kJoined.size());
        } else if (i > 0 && words[i - 1] == "--lang") {
            code = words[i];
        }
    }
    if (!set_language(code)) {
        std::ignore = set_language("auto");
    }
}

/// Better to hear of a mistyped folder now than after the match.
Result<> check_outputs(const RunFlags& flags) {
    for (const std::string& path : {flags.report, flags.screenshot}) {
        if (Result<> writable = path.empty() ? Result<>{} : check_writable(path); !writable) {
            return writable;
        }
    }
    return {};
}

bool opens_a_window(const Invocation& invocation) {
    return !invocation.run.headless && invocation.verb != Invocation::Verb::Print &&
           invocation.verb != Invocation::Verb::Serve;
}

Ending carry_out(const Invocation& invocation) {
    switch (invocation.verb) {
    case Invocation::Verb::Play:
        return play(invocation);
    case Invocation::Verb::Host:
        return host(invocation);
    case Invocation::Verb::Join:
        return join(invocation);
    case Invocation::Verb::Replay:
        return replay(invocation);
    case Invocation::Verb::Serve:
        return serve(invocation);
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
        const Result<> written = make_room_for_report(invocation.run.report).and_then([&] {
            return write_file(invocation.run.report, to_json(ending.report));
        });
        if (!written && ending.status == ExitStatus::Done) {
            return Ending::bad_input(written.error());
        }
    }
    return ending;
}

} // namespace

int run_program(std::vector<std::string> words) {
    catch_interrupts();
    choose_language(words);
    keep_own_scripts(data_folder() / "own-scripts");
    log_crashes_to(usual_log());
    catch_lack_of_memory();
    auto invocation = read_command_line(std::move(words));
    if (invocation && opens_a_window(*invocation)) {
        prepare_for_window(*invocation);
    } else if (invocation && invocation->verb != Invocation::Verb::Print) {
        if (const auto notice = take_crash_notice(usual_log())) {
            print_line(stderr, "cohort: " + *notice);
        }
    }
    const Ending ending =
        invocation ? carry_out_and_report(*invocation) : Ending::bad_input(invocation.error());
    if (ending.status != ExitStatus::Done) {
        print_line(stderr, "cohort: " + ending.cause);
        log_line(ending.cause);
    }
    keep_log({});
    return static_cast<int>(ending.status);
}

} // namespace cohort::game
