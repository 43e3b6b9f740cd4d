#include "game/cli/windowed.hpp"

#include <SDL_events.h>
#include <imgui.h>

#include "game/hud/match_screen.hpp"
#include "game/match/live_match.hpp"
#include "game/platform/window.hpp"
#include "game/render/art.hpp"
#include "game/support/interrupt.hpp"
#include "game/support/text.hpp"

namespace cohort::game {
namespace {

Ending show_match(Window& window, LiveMatch& live, const RunFlags& flags) {
    Art art;
    MatchScreen screen{window, art, live.match(), {.overlay = flags.overlay}};
    for (bool last = false; !last;) {
        // The screen itself tells the player of a failure.
        const std::optional<Finish> finish = live.match().finish();
        last = (finish && (!finish->failed || !flags.bot.empty())) || interrupted();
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

void show_lobby(Gathering& gathering, const LobbyView& view) {
    ImGui::Begin("##lobby", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::TextUnformatted((view.hosting ? view.invite : view.address).c_str());
    for (const net::Person& person : view.people) {
        ImGui::TextUnformatted(person.name.c_str());
    }
    ImGui::TextUnformatted(view.obstacle.c_str());
    if (ImGui::Button(view.hosting ? tr("Start") : tr("Ready"))) {
        view.hosting ? gathering.start() : gathering.set_ready(true);
    }
    ImGui::End();
}

} // namespace

Ending play_in_window(Plan plan, PeerOptions options, const RunFlags& flags) {
    const auto opened = Window::open({.width = flags.window_width, .height = flags.window_height});
    if (!opened) {
        return Ending::failure(opened.error());
    }
    LiveMatch live{solo_entry(real_time(), std::move(plan)), std::move(options), nullptr};
    return show_match(**opened, live, flags);
}

Ending gather_in_window(const Gather& gather, PeerOptions options, const Invocation& invocation) {
    const RunFlags& flags = invocation.run;
    const auto opened = Window::open({.width = flags.window_width, .height = flags.window_height});
    if (!opened) {
        return Ending::failure(opened.error());
    }
    const auto gathering = gather();
    if (!gathering) {
        return Ending::failure(gathering.error());
    }
    Window& window = **opened;
    while (!interrupted() && !window.close_requested()) {
        if (auto admission = (*gathering)->admission()) {
            LiveMatch live{std::move(admission->entry), std::move(options),
                           std::move(admission->transport)};
            return show_match(window, live, flags);
        }
        const LobbyView view = (*gathering)->view();
        if (view.stage == LobbyView::Stage::Failed) {
            return Ending::failure({view.failure});
        }
        std::ignore = window.begin_frame();
        show_lobby(**gathering, view);
        window.end_frame();
    }
    return {};
}

} // namespace cohort::game
