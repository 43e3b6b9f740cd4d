#include "game/cli/windowed.hpp"

#include <SDL_messagebox.h>
#include <SDL_platform.h>
#include <SDL_video.h>

#include "game/audio/audio_device.hpp"
#include "game/base/crash/crash_log.hpp"
#include "game/base/files/log.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/locale/languages.hpp"
#include "game/base/text/text.hpp"
#include "game/base/version.hpp"
#include "game/cli/match_flags.hpp"
#include "game/cli/output_files.hpp"
#include "game/match/replay/playback.hpp"
#include "game/platform/sdl_surface.hpp"
#include "game/platform/window.hpp"
#include "game/render/drawing/art.hpp"
#include "game/ui/screens/flow.hpp"
#include "game/ui/widgets/forms.hpp"
#include "game/ui/widgets/sentence.hpp"
#include "net/wire/text.hpp"

namespace cohort::game {
namespace {

RunResult ending_of_last_match(const Flow& flow) {
    const std::optional<Played>& played = flow.last_match();
    return played ? RunResult::of_match(played->finish, played->report) : RunResult{};
}

WindowOptions window_options(const WindowSettings& kept, const RunFlags& flags) {
    constexpr int kLeastWidth = 1024;
    constexpr int kLeastHeight = 600;
    if (flags.window_width > 0) {
        return {
            .width = flags.window_width, .height = flags.window_height, .ui_scale = kept.ui_scale};
    }
    return {.width = kept.width == 0 ? 0 : std::max(kept.width, kLeastWidth),
            .height = std::max(kept.height, kLeastHeight),
            .full_screen = kept.full_screen,
            .ui_scale = kept.ui_scale};
}

/// On Windows the program has an icon of its own, which its window takes.
void give_icon(const Window& window, Art& art) {
    constexpr int kSidePx = 64;
    constexpr Pixel kBlue = 0xFF2F63C4;
    if (std::string_view{SDL_GetPlatform()} == "Windows") {
        return;
    }
    if (const Texture* shield = art.icon("icons", "shield", kBlue, kSidePx)) {
        Image image = shield->image();
        SDL_SetWindowIcon(window.sdl(), surface_of(image).get());
    }
}

/// Opens the window for `run`, and takes the screenshot afterwards.
RunResult in_window(PeerOptions options, const RunFlags& flags, bool commanded,
                    const std::function<RunResult(Flow&, ScreenLoop&)>& run) {
    SettingsFile& file = *flags.settings;
    const auto opened = Window::open(window_options(file.settings().window, flags));
    if (!opened) {
        return RunResult::failure(opened.error());
    }
    Window& window = **opened;
    Art art;
    if (const Result<> baked = art.check(); !baked) {
        return RunResult::failure(baked.error());
    }
    give_icon(window, art);
    AudioDevice speakers{file.settings().volumes};
    if (!speakers.trouble().empty()) {
        log_line(speakers.trouble());
    }
    ScreenLoop loop{window, art, file};
    loop.after_each_frame([&] { speakers.update(file.settings().volumes); });
    if (commanded) {
        loop.doubt_audience();
        loop.tell_of_settings();
    }
    if (const auto notice = take_crash_notice(usual_log())) {
        loop.tell(tr("After a crash"), *notice);
    }
    Flow flow{loop, std::move(options), flags.overlay};
    RunResult result = run(flow, loop);
    if (!flow.last_match()) {
        result.report.frames = window.frames();
    }
    if (!flags.screenshot.empty() && window.frames() > 0) {
        const Result<> saved = make_room_for_screenshot(to_path(flags.screenshot)).and_then([&] {
            return window.save_screenshot(to_path(flags.screenshot));
        });
        if (!saved) {
            result.status = ExitStatus::BadInput;
            result.cause = saved.error().message;
        }
    }
    return result;
}

RunResult run_main_menu(const CommandLine& command_line) {
    const auto plan =
        plan_from({.opponents = std::vector<std::string>{"normal"}}, 1, command_line.net.name);
    if (!plan) {
        return RunResult::bad_input(plan.error());
    }
    auto options = peer_options_from(command_line);
    if (!options) {
        return RunResult::bad_input(options.error());
    }
    return in_window(std::move(*options), command_line.run, false, [&](Flow& flow, ScreenLoop&) {
        flow.main_menu(*plan, online_options_from(command_line));
        // Whatever went wrong in a match was told there, and the player has moved on.
        return RunResult{.report = ending_of_last_match(flow).report};
    });
}

/// The game's own dialog needs only the fonts. SDL's is the last resort: on many Linux desktops it
/// cannot be shown.
void show_why_not(const std::string& cause, const RunFlags& flags) {
    const char* const title = tr("Cohort cannot start");
    if (const auto window = Window::open(window_options({}, flags))) {
        Art unused;
        ScreenLoop{**window, unused, *flags.settings}.tell(title, cause);
    } else {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title, as_sentence(cause).c_str(), nullptr);
    }
}

} // namespace

void prepare_for_window(CommandLine& command_line) {
    keep_log(usual_log());
    log_line(fmt::format("Cohort {} starts", version()));
    command_line.run.settings = std::make_shared<SettingsFile>(config_folder() / "settings.toml");
    const Settings& settings = command_line.run.settings->settings();
    for (const std::string& complaint : command_line.run.settings->complaints()) {
        print_line(stderr, "cohort: " + complaint);
    }
    if (command_line.run.language.empty()) {
        if (const Result<> spoken = set_language(settings.language); !spoken) {
            log_line(spoken.error().message);
        }
    }
    command_line.net.no_upnp |= !settings.upnp;
    // Those that the player has picked are their own, so a save that holds one asks nothing.
    for (const std::string& script : settings.scripts) {
        std::ignore = find_bot(script);
    }
    if (command_line.net.name.empty()) {
        command_line.net.name = net::tidy_text(settings.name, net::kMaxNameBytes);
    }
}

RunResult open_main_menu(const CommandLine& command_line) {
    RunResult result = run_main_menu(command_line);
    // Whoever started the game from an icon has no terminal to read the cause in.
    const bool scripted = !command_line.run.report.empty() || !command_line.run.screenshot.empty();
    if (result.status != ExitStatus::Done && !scripted) {
        show_why_not(result.cause, command_line.run);
    }
    return result;
}

RunResult play_in_window(const Plan& plan, PeerOptions options, const RunFlags& flags) {
    return in_window(std::move(options), flags, true, [&](Flow& flow, ScreenLoop&) {
        flow.play_solo(plan);
        return ending_of_last_match(flow);
    });
}

RunResult watch_in_window(Playback playback, PeerOptions options, const CommandLine& command_line) {
    return in_window(std::move(options), command_line.run, true, [&](Flow& flow, ScreenLoop&) {
        flow.watch(std::move(playback), command_line.net.name);
        RunResult result = ending_of_last_match(flow);
        // All that can fail here is the file.
        result.status = result.status == ExitStatus::Done ? result.status : ExitStatus::BadInput;
        return result;
    });
}

RunResult play_online_in_window(const OpenLobby& open_lobby, PeerOptions options,
                                const CommandLine& command_line) {
    return in_window(std::move(options), command_line.run, true, [&](Flow& flow, ScreenLoop& loop) {
        const auto lobby = open_lobby();
        if (!lobby && command_line.run.bot.empty()) {
            loop.tell(command_line.verb == CommandLine::Verb::Host ? tr("Could not host")
                                                                   : tr("Could not join"),
                      lobby.error().message);
        }
        const Result<> attended = lobby ? flow.attend(**lobby) : tl::unexpected{lobby.error()};
        return attended ? ending_of_last_match(flow) : RunResult::failure(attended.error());
    });
}

} // namespace cohort::game
