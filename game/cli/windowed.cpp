#include "game/cli/windowed.hpp"

#include "game/cli/match_flags.hpp"
#include "game/platform/window.hpp"
#include "game/render/art.hpp"
#include "game/screens/flow.hpp"

namespace cohort::game {
namespace {

Ending ending_of_last_match(const Flow& flow) {
    const std::optional<Played>& played = flow.last_match();
    return played ? Ending::of_match(played->finish, played->report) : Ending{};
}

/// Opens the window for `run`, and takes the screenshot afterwards.
Ending in_window(PeerOptions options, const RunFlags& flags,
                 const std::function<Ending(Flow&)>& run) {
    const auto opened = Window::open({.width = flags.window_width, .height = flags.window_height});
    if (!opened) {
        return Ending::failure(opened.error());
    }
    Window& window = **opened;
    Art art;
    if (const Result<> baked = art.check(); !baked) {
        return Ending::failure(baked.error());
    }
    Flow flow{window, art, std::move(options), flags.overlay};
    Ending ending = run(flow);
    if (!flow.last_match()) {
        ending.report.frames = window.frames();
    }
    if (!flags.screenshot.empty() && window.frames() > 0) {
        if (const Result<> saved = window.save_screenshot(flags.screenshot); !saved) {
            ending.status = ExitStatus::BadInput;
            ending.cause = saved.error().message;
        }
    }
    return ending;
}

} // namespace

Ending open_main_menu(const Invocation& invocation) {
    auto plan = plan_from({.opponents = std::vector<std::string>{"normal"}}, 1);
    if (!plan) {
        return Ending::bad_input(plan.error());
    }
    if (!invocation.net.name.empty()) {
        plan->setup.seats.front().name = invocation.net.name;
    }
    auto options = check(*plan).and_then([&] { return peer_options_from(invocation); });
    if (!options) {
        return Ending::bad_input(options.error());
    }
    return in_window(std::move(*options), invocation.run, [&](Flow& flow) {
        flow.main_menu(std::move(*plan), visitor_from(invocation));
        // Whatever went wrong in a match was told there, and the player has moved on.
        return Ending{.report = ending_of_last_match(flow).report};
    });
}

Ending play_in_window(const Plan& plan, PeerOptions options, const RunFlags& flags) {
    return in_window(std::move(options), flags, [&](Flow& flow) {
        flow.play_solo(plan);
        return ending_of_last_match(flow);
    });
}

Ending gather_in_window(const Gather& gather, PeerOptions options, const Invocation& invocation) {
    return in_window(std::move(options), invocation.run, [&](Flow& flow) {
        const Result<> attended =
            gather().and_then([&](const auto& gathering) { return flow.attend(*gathering); });
        return attended ? ending_of_last_match(flow) : Ending::failure(attended.error());
    });
}

} // namespace cohort::game
