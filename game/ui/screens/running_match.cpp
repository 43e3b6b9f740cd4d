#include "game/ui/screens/running_match.hpp"

#include <utility>

#include "game/base/files/log.hpp"
#include "game/platform/window.hpp"
#include "game/ui/screens/screen_context.hpp"

namespace cohort::game {
namespace {

/// Under the top bar.
constexpr float kCallerCardTop = 50;

} // namespace

RunningMatch::RunningMatch(ScreenContext& context, MatchEntry entry, Options options)
    : context_{context}, live_{std::move(entry), std::move(options.peer),
                               std::move(options.transport), context.manual_clock},
      ui_{context.window,
          context.art,
          live_.match(),
          {.overlay = context.overlay,
           .rematch = true,
           .settings = &context.settings,
           .draw_tutorial = std::move(options.draw_tutorial),
           .more_panels = [this](const Hud& /*hud*/, bool /*covered*/) { ask_about_callers(); },
           .probe = context.hud_probe}},
      frames_before_{context.window.frames()}, from_lobby_{options.let_in} {}

MatchChoice RunningMatch::frame() {
    const std::optional<Finish> finish = match().finish();
    const MatchChoice choice = ui_.frame(context_.events);
    script_question_.draw(*context_.peer_options.consent);
    if (choice != MatchChoice::Stay || !finish) {
        return choice;
    }
    // A failure stays on screen, if there is anyone to read it. One who was never let in hears of
    // it where they can try again.
    const bool shown_here =
        finish->failed && !context_.peer_options.bot && (let_in() || !match().networked());
    return shown_here ? MatchChoice::Stay : MatchChoice::Leave;
}

bool RunningMatch::close() {
    if (!live_.leave()) {
        return false;
    }
    Report report = live_.stop();
    report.frames = context_.window.frames() - frames_before_;
    const std::optional<Finish> finish = match().finish();
    if (finish && finish->failed && let_in()) {
        log_line(finish->message);
    }
    context_.last_match = LastMatch{finish, std::move(report)};
    return true;
}

void RunningMatch::ask_about_callers() {
    Transport* transport = live_.transport();
    if (transport == nullptr) {
        return;
    }
    if (const auto answer = caller_card_.draw(transport->callers(), kCallerCardTop)) {
        transport->answer(answer->caller, answer->admit);
    }
}

} // namespace cohort::game
