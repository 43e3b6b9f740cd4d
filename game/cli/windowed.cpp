#include "game/cli/windowed.hpp"

#include <SDL_messagebox.h>
#include <SDL_platform.h>
#include <SDL_video.h>

#include "game/audio/speakers.hpp"
#include "game/cli/match_flags.hpp"
#include "game/cli/outputs.hpp"
#include "game/platform/surface.hpp"
#include "game/platform/window.hpp"
#include "game/render/art.hpp"
#include "game/replay/playback.hpp"
#include "game/screens/flow.hpp"
#include "game/screens/forms.hpp"
#include "game/support/crash/crash_log.hpp"
#include "game/support/language.hpp"
#include "game/support/log.hpp"
#include "game/support/text.hpp"
#include "game/support/version.hpp"
#include "game/widgets/sentence.hpp"
#include "net/lobby/text.hpp"

namespace cohort::game {
namespace {

Ending ending_of_last_match(const Flow& flow) {
    const std::optional<Played>& played = flow.last_match();
    return played ? Ending::of_match(played->finish, played->report) : Ending{};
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
Ending in_window(PeerOptions options, const RunFlags& flags, bool commanded,
                 const std::function<Ending(Flow&, ScreenLoop&)>& run) {
    SettingsFile& file = *flags.settings;
    const auto opened = Window::open(window_options(file.settings().window, flags));
    if (!opened) {
        return Ending::failure(opened.error());
    }
    Window& window = **opened;
    Art art;
    if (const Result<> baked = art.check(); !baked) {
        return Ending::failure(baked.error());
    }
    give_icon(window, art);
    Speakers speakers{file.settings().volumes};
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
    Ending ending = run(flow, loop);
    if (!flow.last_match()) {
        ending.report.frames = window.frames();
    }
    if (!flags.screenshot.empty() && window.frames() > 0) {
        const Result<> saved = make_room_for_screenshot(flags.screenshot).and_then([&] {
            return window.save_screenshot(flags.screenshot);
        });
        if (!saved) {
            ending.status = ExitStatus::BadInput;
            ending.cause = saved.error().message;
        }
    }
    return ending;
}

Ending run_main_menu(const Invocation& invocation) {
    const auto plan =
        plan_from({.opponents = std::vector<std::string>{"normal"}}, 1, invocation.net.name);
    if (!plan) {
        return Ending::bad_input(plan.error());
    }
    auto options = peer_options_from(invocation);
    if (!options) {
        return Ending::bad_input(options.error());
    }
    return in_window(std::move(*options), invocation.run, false, [&](Flow& flow, ScreenLoop&) {
        flow.main_menu(*plan, visitor_from(invocation));
        // Whatever went wrong in a match was told there, and the player has moved on.
        return Ending{.report = ending_of_last_match(flow).report};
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

void prepare_for_window(Invocation& invocation) {
    keep_log(usual_log());
    log_line(fmt::format("Cohort {} starts", version()));
    invocation.run.settings = std::make_shared<SettingsFile>(config_folder() / "settings.toml");
    const Settings& settings = invocation.run.settings->settings();
    for (const std::string& complaint : invocation.run.settings->complaints()) {
        print_line(stderr, "cohort: " + complaint);
    }
    if (invocation.run.language.empty()) {
        if (const Result<> spoken = set_language(settings.language); !spoken) {
            log_line(spoken.error().message);
        }
    }
    invocation.net.no_upnp |= !settings.upnp;
    // Those that the player has picked are their own, so a save that holds one asks nothing.
    for (const std::string& script : settings.scripts) {
        std::ignore = find_bot(script);
    }
    if (invocation.net.name.empty()) {
        invocation.net.name = net::lobby::tidy_text(settings.name, net::kMaxNameBytes);
    }
}

Ending open_main_menu(const Invocation& invocation) {
    Ending ending = run_main_menu(invocation);
    // Whoever started the game from an icon has no terminal to read the cause in.
    const bool scripted = !invocation.run.report.empty() || !invocation.run.screenshot.empty();
    if (ending.status != ExitStatus::Done && !scripted) {
        show_why_not(ending.cause, invocation.run);
    }
    return ending;
}

Ending play_in_window(const Plan& plan, PeerOptions options, const RunFlags& flags) {
    return in_window(std::move(options), flags, true, [&](Flow& flow, ScreenLoop&) {
        flow.play_solo(plan);
        return ending_of_last_match(flow);
    });
}

Ending watch_in_window(Playback playback, PeerOptions options, const Invocation& invocation) {
    return in_window(std::move(options), invocation.run, true, [&](Flow& flow, ScreenLoop&) {
        flow.watch(std::move(playback), invocation.net.name);
        Ending ending = ending_of_last_match(flow);
        // All that can fail here is the file.
        ending.status = ending.status == ExitStatus::Done ? ending.status : ExitStatus::BadInput;
        return ending;
    });
}

Ending gather_in_window(const Gather& gather, PeerOptions options, const Invocation& invocation) {
    return in_window(std::move(options), invocation.run, true, [&](Flow& flow, ScreenLoop& loop) {
        const auto gathering = gather();
        if (!gathering && invocation.run.bot.empty()) {
            loop.tell(invocation.verb == Invocation::Verb::Host ? tr("Could not host")
                                                                : tr("Could not join"),
                      gathering.error().message);
        }
        const Result<> attended =
            gathering ? flow.attend(**gathering) : tl::unexpected{gathering.error()};
        return attended ? ending_of_last_match(flow) : Ending::failure(attended.error());
    });
}

} // namespace cohort::game
