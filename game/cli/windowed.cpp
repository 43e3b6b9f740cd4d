#include "game/cli/windowed.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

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
#include "game/ui/screens/lobby_screen.hpp"
#include "game/ui/screens/main_menu_screen.hpp"
#include "game/ui/screens/message_screen.hpp"
#include "game/ui/screens/screen_loop.hpp"
#include "game/ui/screens/solo_match_screen.hpp"
#include "game/ui/screens/viewer_screen.hpp"
#include "game/ui/widgets/sentence.hpp"
#include "net/wire/text.hpp"

namespace cohort::game {
namespace {

/// What a command does in its window.
struct WindowCommand {
    std::function<std::unique_ptr<Screen>(ScreenContext&)> first_screen;
    /// Given how the last match went, says how the command did. Empty: the same.
    std::function<RunResult(RunResult)> conclude;
    bool menu = false; ///< Otherwise a script may have given the command.
};

WindowOptions window_options(const WindowSettings& kept, const RunFlags& flags) {
    constexpr int kLeastWidth = 1024;
    constexpr int kLeastHeight = 600;
    WindowOptions options{.width = flags.window_width,
                          .height = flags.window_height,
                          .ui_scale = kept.ui_scale,
                          .probe = flags.probes.window};
    if (flags.window_width <= 0) {
        options.width = kept.width == 0 ? 0 : std::max(kept.width, kLeastWidth);
        options.height = std::max(kept.height, kLeastHeight);
        options.full_screen = kept.full_screen;
    }
    return options;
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

/// The command's screen, under whatever the player must be told first.
void push_first_screens(ScreenLoop& loop, ScreenContext& context, const WindowCommand& command) {
    // The main menu tells of these by itself.
    auto settings_problems = command.menu ? nullptr : make_settings_problems_screen(context);
    loop.push(command.first_screen(context));
    if (const auto notice = take_crash_notice(usual_log())) {
        loop.push(make_message_screen(context, tr("After a crash"), *notice));
    }
    if (settings_problems) {
        loop.push(std::move(settings_problems));
    }
}

/// Opens the window, runs its screens until none is left, and takes the screenshot.
RunResult run_in_window(PeerOptions options, const RunFlags& flags, const WindowCommand& command) {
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
    ScreenContext context{.window = window,
                          .art = art,
                          .settings = file.settings(),
                          .peer_options = std::move(options),
                          .overlay = flags.overlay,
                          .unattended = !command.menu,
                          .hud_probe = flags.probes.hud,
                          .manual_clock = flags.probes.clock};
    ScreenLoop loop{context, file};
    loop.after_each_frame([&] { speakers.update(file.settings().volumes); });
    push_first_screens(loop, context, command);
    loop.run();

    const std::optional<LastMatch>& last = context.last_match;
    RunResult result = last ? RunResult::of_match(last->finish, last->report) : RunResult{};
    if (command.conclude) {
        result = command.conclude(std::move(result));
    }
    if (!last) {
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
    const auto menu = [&](ScreenContext& context) {
        return make_main_menu_screen(context, *plan, online_options_from(command_line));
    };
    // Whatever went wrong in a match was told there, and the player has moved on.
    const auto conclude = [](RunResult last) {
        return RunResult{.report = std::move(last.report)};
    };
    return run_in_window(std::move(*options), command_line.run,
                         {.first_screen = menu, .conclude = conclude, .menu = true});
}

/// The game's own dialog needs only the fonts. SDL's is the last resort: on many Linux desktops it
/// cannot be shown.
void show_why_not(const std::string& cause, const RunFlags& flags) {
    const char* const title = tr("Cohort cannot start");
    if (const auto window = Window::open(window_options({}, flags))) {
        Art unused;
        ScreenContext context{
            .window = **window, .art = unused, .settings = flags.settings->settings()};
        ScreenLoop loop{context, *flags.settings};
        loop.push(make_message_screen(context, title, cause));
        loop.run();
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
    const auto match = [&](ScreenContext& context) {
        return make_solo_match_screen(context, plan);
    };
    return run_in_window(std::move(options), flags, {.first_screen = match});
}

RunResult watch_in_window(Playback playback, PeerOptions options, const CommandLine& command_line) {
    const auto viewer = [&](ScreenContext& context) {
        return make_viewer_screen(context, std::move(playback), command_line.net.name);
    };
    const auto conclude = [](RunResult last) {
        // All that can fail here is the file.
        last.status = last.status == ExitStatus::Done ? last.status : ExitStatus::BadInput;
        return last;
    };
    return run_in_window(std::move(options), command_line.run,
                         {.first_screen = viewer, .conclude = conclude});
}

RunResult play_online_in_window(const OpenLobby& open_lobby, PeerOptions options,
                                const CommandLine& command_line) {
    std::optional<Error> failure;
    const auto lobby = [&](ScreenContext& context) {
        return make_lobby_screen(
            context, {.open = open_lobby,
                      .hosting = command_line.verb == CommandLine::Verb::Host,
                      .on_close = [&](const LobbyVisit& visit) { failure = visit.failure; }});
    };
    const auto conclude = [&](RunResult last) {
        return failure ? RunResult::failure(*failure) : std::move(last);
    };
    return run_in_window(std::move(options), command_line.run,
                         {.first_screen = lobby, .conclude = conclude});
}

} // namespace cohort::game
