#include "game/cli/windowed.hpp"

#include <SDL_events.h>

#include "game/hud/match_screen.hpp"
#include "game/match/live_match.hpp"
#include "game/platform/window.hpp"
#include "game/render/art.hpp"
#include "game/support/interrupt.hpp"

namespace cohort::game {

Ending play_in_window(Plan plan, PeerOptions options, const RunFlags& flags) {
    const auto opened = Window::open({.width = flags.window_width, .height = flags.window_height});
    if (!opened) {
        return Ending::failure(opened.error());
    }
    Window& window = **opened;
    Art art;
    LiveMatch live{solo_entry(real_time(), std::move(plan)), std::move(options), nullptr};
    MatchScreen screen{window, art, live.match(), {.overlay = flags.overlay}};
    for (bool last = false; !last;) {
        // The screen itself tells the player of a failure.
        const std::optional<Finish> finish = live.match().finish();
        last = (finish && !finish->failed) || interrupted();
        last |= screen.frame(window.begin_frame()) != MatchChoice::Stay;
        last |= window.close_requested();
        window.end_frame();
    }
    Report report = live.stop();
    report.frames = window.frames();
    Ending ending = Ending::of_match(live.match().finish(), std::move(report));
    if (!flags.screenshot.empty()) {
        if (const Result<> saved = window.save_screenshot(flags.screenshot); !saved) {
            ending.status = ExitStatus::BadInput;
            ending.cause = saved.error().message;
        }
    }
    return ending;
}

} // namespace cohort::game
