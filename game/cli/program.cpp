#include "game/cli/program.hpp"

#include <cstdio>
#include <tuple>

#include "game/base/crash/crash_log.hpp"
#include "game/base/crash/out_of_memory.hpp"
#include "game/base/files/files.hpp"
#include "game/base/files/folders.hpp"
#include "game/base/files/log.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/locale/languages.hpp"
#include "game/base/system/interrupt.hpp"
#include "game/base/text/text.hpp"
#include "game/bots/own_scripts.hpp"
#include "game/cli/online.hpp"
#include "game/cli/output_files.hpp"
#include "game/cli/play.hpp"
#include "game/cli/replay.hpp"
#include "game/cli/serve.hpp"
#include "game/cli/windowed.hpp"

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
        if (Result<> writable = path.empty() ? Result<>{} : check_writable(to_path(path));
            !writable) {
            return writable;
        }
    }
    return {};
}

bool opens_a_window(const CommandLine& command_line) {
    return !command_line.run.headless && command_line.verb != CommandLine::Verb::Print &&
           command_line.verb != CommandLine::Verb::Serve;
}

RunResult carry_out(const CommandLine& command_line) {
    switch (command_line.verb) {
    case CommandLine::Verb::Play:
        return play(command_line);
    case CommandLine::Verb::Host:
        return host(command_line);
    case CommandLine::Verb::Join:
        return join(command_line);
    case CommandLine::Verb::Replay:
        return replay(command_line);
    case CommandLine::Verb::Serve:
        return serve(command_line);
    case CommandLine::Verb::Print:
        std::fputs(command_line.text.c_str(), stdout);
        return {};
    case CommandLine::Verb::Menu:
        break;
    }
    return open_main_menu(command_line);
}

RunResult carry_out_and_report(const CommandLine& command_line) {
    if (const Result<> writable = check_outputs(command_line.run); !writable) {
        return RunResult::bad_input(writable.error());
    }
    RunResult result = carry_out(command_line);
    // A mistyped command must not cost the report of an earlier one.
    const bool refused = result.status == ExitStatus::BadInput && result.report.players.empty();
    if (!command_line.run.report.empty() && !refused) {
        const Result<> written =
            make_room_for_report(to_path(command_line.run.report)).and_then([&] {
                return write_file(to_path(command_line.run.report), to_json(result.report));
            });
        if (!written && result.status == ExitStatus::Done) {
            return RunResult::bad_input(written.error());
        }
    }
    return result;
}

} // namespace

int run_program(std::vector<std::string> words, const Probes& probes) {
    catch_interrupts();
    choose_language(words);
    keep_own_scripts(data_folder() / "own-scripts");
    log_crashes_to(usual_log());
    catch_lack_of_memory();
    auto command_line = read_command_line(std::move(words));
    if (command_line && opens_a_window(*command_line)) {
        command_line->run.probes = probes;
        prepare_for_window(*command_line);
    } else if (command_line && command_line->verb != CommandLine::Verb::Print) {
        if (const auto notice = take_crash_notice(usual_log())) {
            print_line(stderr, "cohort: " + *notice);
        }
    }
    const RunResult result = command_line ? carry_out_and_report(*command_line)
                                          : RunResult::bad_input(command_line.error());
    if (result.status != ExitStatus::Done) {
        print_line(stderr, "cohort: " + result.cause);
        log_line(result.cause);
    }
    keep_log({});
    return static_cast<int>(result.status);
}

} // namespace cohort::game
