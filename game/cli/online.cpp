#include "game/cli/online.hpp"

#include "game/base/jobs/job_runner.hpp"
#include "game/base/system/interrupt.hpp"
#include "game/base/text/text.hpp"
#include "game/cli/headless.hpp"
#include "game/cli/match_flags.hpp"
#include "game/cli/windowed.hpp"

namespace cohort::game {
namespace {

constexpr std::chrono::milliseconds kLobbyCheckEvery{10};

/// Prints what has happened in a lobby since it last looked.
class LobbyLog {
public:
    void print(const LobbyView& view) {
        if (!view.key_warning.empty() && !std::exchange(warned_, true)) {
            print_line(stderr, "cohort: " + view.key_warning);
        }
        if (std::exchange(hold_, view.hold) != view.hold && !hold_.empty()) {
            print_line(stdout, "* " + hold_);
        }
        if (!view.hosting && !view.people.empty() && !std::exchange(greeted_, true)) {
            print_line(stdout, tr("You are in {}'s lobby.", view.people.front().name));
        }
        if (const std::string before = std::exchange(invite_, view.invite);
            !before.empty() && before != invite_) {
            print_line(stdout, "* " + tr("The invite code has changed. It is now {}", invite_));
        }
        const bool settled = !view.hosting || view.reachability != Reachability::Checking;
        if (settled && !view.reach_note.empty() && view.reach_note != note_) {
            note_ = view.reach_note;
            print_line(stdout, "* " + note_);
        }
        for (const LobbyLine& line : view.chat) {
            if (line.number > printed_) {
                // Quoted, so that no name can pass for the start of a line that scripts read.
                print_line(stdout, line.speaker.empty()
                                       ? "* " + line.text
                                       : fmt::format("<{}> {}", line.speaker, line.text));
                printed_ = line.number;
            }
        }
    }

private:
    bool greeted_ = false;
    bool warned_ = false;
    std::string hold_;
    std::string invite_;
    std::string note_;
    std::uint64_t printed_ = 0;
};

RunResult play_online_headless(const OpenLobby& open_lobby, PeerOptions options) {
    const auto lobby = open_lobby();
    if (!lobby) {
        return RunResult::failure(lobby.error());
    }
    for (LobbyLog log; !interrupted(); default_job_runner().run_for(kLobbyCheckEvery)) {
        const LobbyView view = (*lobby)->view();
        log.print(view);
        if (view.stage == LobbyView::Stage::Failed) {
            return RunResult::failure({view.failure});
        }
        if (view.stage == LobbyView::Stage::Started) {
            Admission admission = *(*lobby)->admission();
            print_line(stdout, tr("Entering the match."));
            LiveMatch live{std::move(admission.entry), std::move(options),
                           std::move(admission.transport)};
            return follow_headless(live);
        }
    }
    return {};
}

} // namespace

OnlineOptions online_options_from(const CommandLine& command_line) {
    const NetFlags& flags = command_line.net;
    return {.name = flags.name,
            .password = flags.password,
            .local = flags.local,
            .upnp = !flags.no_upnp,
            .port = flags.port,
            .faults = flags.fault.link,
            .always_ready = command_line.run.headless || !command_line.run.bot.empty(),
            .headless = command_line.run.headless,
            .server = flags.server,
            .listed = !flags.unlisted,
            .open = flags.open};
}

RunResult play_online(const OpenLobby& open_lobby, const CommandLine& command_line) {
    auto options = peer_options_from(command_line);
    if (!options) {
        return RunResult::bad_input(options.error());
    }
    return command_line.run.headless
               ? play_online_headless(open_lobby, std::move(*options))
               : play_online_in_window(open_lobby, std::move(*options), command_line);
}

} // namespace cohort::game
