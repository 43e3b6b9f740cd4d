#include "game/cli/replay.hpp"

#include "game/base/files/folders.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"
#include "game/cli/headless.hpp"
#include "game/cli/match_flags.hpp"
#include "game/cli/play.hpp"
#include "game/cli/windowed.hpp"
#include "game/match/replay/fast_forward.hpp"
#include "game/match/replay/load_match.hpp"
#include "game/records/match_lock.hpp"
#include "game/records/resume_point.hpp"

namespace cohort::game {
namespace {

void warn_on_terminal(const std::string& text) {
    print_line(stderr, text);
}

Result<SharedMatchFile> open_flagged_file(const CommandLine& command_line) {
    const FileFlags& flags = command_line.file;
    const RunFlags& run = command_line.run;
    for (const auto& [flag, output] : {std::pair{"--record", run.record},
                                       {"--report", run.report},
                                       {"--screenshot", run.screenshot}}) {
        if (std::error_code error;
            std::filesystem::equivalent(to_path(flags.path), to_path(output), error)) {
            return fail(tr("{} would write over {}, the file that is being read", flag, output));
        }
    }
    auto file = open_unless_in_play(to_path(flags.path), data_folder(), {.salvage = flags.salvage});
    if (file && flags.from > (*file)->end) {
        return fail(tr("--from: {} ends at {}", flags.path, match_time((*file)->end)));
    }
    return file;
}

/// `--ai` gives the seats that bots would play to these, in order.
Result<> change_opponents(const std::vector<std::string>& opponents, Plan& plan) {
    std::vector<engine::SeatSetup>& seats = plan.setup.seats;
    auto seat = seats.begin();
    for (const std::string& opponent : opponents) {
        seat = std::find_if(seat, seats.end(), [](const engine::SeatSetup& candidate) {
            return candidate.controller != engine::Controller::Person;
        });
        if (seat == seats.end()) {
            return fail(tr("--ai names more opponents than the saved match has"));
        }
        auto script = find_bot(opponent);
        if (!script) {
            return tl::unexpected{script.error()};
        }
        seat->controller = engine::Controller::Bot;
        seat->bot = std::move(script->name);
        seat++->bot_script = std::move(script->source);
    }
    return {};
}

void print_absences(const MatchFile& file, engine::Tick from, engine::Tick to) {
    for (std::size_t index = 1; index < file.anchors.size(); ++index) {
        const MatchFile::Snapshot& snapshot = file.anchor(index);
        if (snapshot.leap && snapshot.turns_end >= from && snapshot.check.tick <= to) {
            print_line(stdout, tr("Whoever recorded the match was away from {} to {}.",
                                  match_time(snapshot.turns_end), match_time(snapshot.check.tick)));
        }
    }
}

RunResult replay_headless(Playback& playback, const CommandLine& command_line) {
    const MatchFile& file = playback.file();
    const engine::Tick from = playback.world().tick;
    if (command_line.file.verify) {
        playback.be_thorough();
    }
    Result<Report> report =
        fast_forward(playback, command_line.run.stop_at,
                     {.file = to_path(command_line.run.record), .warn = warn_on_terminal});
    if (!report) {
        return RunResult::bad_input({tr("{}: {}", to_utf8(file.path), report.error().message)});
    }
    print_absences(file, from, report->tick);
    const std::optional<std::string> objection = verification_failure(playback);
    if (objection && command_line.file.verify) {
        return {ExitStatus::Failed, *objection, std::move(*report)};
    }
    if (objection) {
        warn_on_terminal(tr("Warning: {}.", *objection));
    } else if (command_line.file.verify) {
        print_line(stdout, tr("All {} stored hashes from {} to {} agree.",
                              playback.findings().hashes_checked, match_time(from),
                              match_time(report->tick)));
    }
    print_result(*report);
    return {.report = std::move(*report)};
}

} // namespace

Result<Plan> loaded_plan(const CommandLine& command_line, bool hosted) {
    const FileFlags& flags = command_line.file;
    LoadOptions loading{.at = flags.from, .hosted = hosted, .name = command_line.net.name};
    if (flags.seat) {
        loading.seat = engine::Seat{static_cast<std::uint8_t>(*flags.seat)};
    }
    Result<Plan> plan = open_flagged_file(command_line).and_then([&](const SharedMatchFile& file) {
        return load_match(file, loading);
    });
    if (!plan) {
        return plan;
    }
    std::ranges::for_each(plan->resumed->warnings, warn_on_terminal);
    plan->setup.speed_percent = flags.speed_percent.value_or(plan->setup.speed_percent);
    return change_opponents(command_line.match.opponents.value_or(std::vector<std::string>{}),
                            *plan)
        .and_then([&] { return plan; });
}

RunResult replay(const CommandLine& command_line) {
    if (!command_line.run.bot.empty() || command_line.file.seat) {
        CommandLine taking_over = command_line;
        taking_over.file.from = command_line.file.from.value_or(0);
        return play(taking_over);
    }
    const auto file = open_flagged_file(command_line);
    if (!file) {
        return RunResult::bad_input(file.error());
    }
    if (!(*file)->warning.empty()) {
        warn_on_terminal((*file)->warning);
    }
    auto playback = Playback::open(*file, command_line.file.from.value_or(0));
    if (!playback) {
        return RunResult::bad_input(
            {tr("{}: {}", command_line.file.path, playback.error().message)});
    }
    if (command_line.run.headless) {
        return replay_headless(*playback, command_line);
    }
    if (!command_line.run.record.empty()) {
        // The viewer may be sent anywhere, so the copy is made first. It shows any fault itself.
        Playback copied = *playback;
        std::ignore =
            fast_forward(copied, command_line.run.stop_at,
                         {.file = to_path(command_line.run.record), .warn = warn_on_terminal});
    }
    auto options = peer_options_from(command_line);
    if (!options) {
        return RunResult::bad_input(options.error());
    }
    options->record_file.clear();
    return watch_in_window(std::move(*playback), std::move(*options), command_line);
}

} // namespace cohort::game
