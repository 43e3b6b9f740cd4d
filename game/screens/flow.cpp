#include "game/screens/flow.hpp"

#include <SDL_events.h>

#include "game/hud/match_screen.hpp"
#include "game/lab/lab_screen.hpp"
#include "game/match/live_match.hpp"
#include "game/online/gathering.hpp"
#include "game/online/lookout.hpp"
#include "game/platform/window.hpp"
#include "game/screens/host_form.hpp"
#include "game/screens/join_form.hpp"
#include "game/screens/lobby_screen.hpp"
#include "game/screens/main_menu.hpp"
#include "game/screens/setup/changes.hpp"
#include "game/screens/solo_screen.hpp"
#include "game/support/interrupt.hpp"
#include "game/support/text.hpp"
#include "game/widgets/theme.hpp"

namespace cohort::game {
namespace {

/// A menu may stay open for hours, and should not warm the room.
constexpr int kMenuFramesPerSecond = 30;

} // namespace

Flow::Flow(Window& window, Art& art, PeerOptions options, bool overlay)
    : window_{window}, art_{art}, options_{std::move(options)}, overlay_{overlay} {}

void Flow::main_menu(Plan plan, Visitor visitor) {
    backdrop_.emplace(art_, plan.rules);
    const Plan usual = plan;
    Joining joining;
    while (!quitting_) {
        MenuChoice choice = MenuChoice::Stay;
        {
            const Lookout lookout{visitor};
            show([&] {
                choice = draw_main_menu(lookout.can_rejoin());
                return choice != MenuChoice::Stay;
            });
        }
        switch (quitting_ ? MenuChoice::Quit : choice) {
        case MenuChoice::SinglePlayer:
            set_up_solo(plan, visitor.name);
            break;
        case MenuChoice::Host:
            host(usual, visitor);
            break;
        case MenuChoice::Join:
            join(visitor, joining);
            break;
        case MenuChoice::Rejoin:
            visit(visitor, {});
            break;
        case MenuChoice::Lab:
            open_lab(usual);
            break;
        case MenuChoice::Stay:
        case MenuChoice::Quit:
            return;
        }
    }
}

void Flow::set_up_solo(Plan& plan, const std::string& name) {
    plan.setup.seed = fresh_seed();
    if (!name.empty()) {
        plan.setup.seats.front().name = name;
    }
    SoloScreen screen;
    if (ask([&] { return screen.draw(plan); })) {
        Plan settled = plan;
        settle(settled);
        play_solo(settled);
    }
}

void Flow::host(Plan plan, Visitor& visitor) {
    // One's name goes from form to form, but a password belongs to one match.
    Visitor owner = visitor;
    owner.password.clear();
    if (!ask([&] { return draw_host_form(owner); })) {
        return;
    }
    visitor.name = owner.name;
    plan.setup.seats.resize(1);
    plan.setup.seed = fresh_seed();
    const Result<> hosted =
        Gathering::host(owner, {.plan = std::move(plan)}).and_then([&](const auto& lobby) {
            return attend(*lobby);
        });
    if (!hosted) {
        tell(tr("Could not host"), hosted.error().message);
    }
}

void Flow::join(Visitor& visitor, Joining& joining) {
    for (bool done = false; !done;) {
        JoinForm form;
        done = !ask([&] { return form.draw(visitor, joining); }) || visit(visitor, joining);
    }
}

bool Flow::visit(const Visitor& visitor, const Joining& joining) {
    put_out_ = false;
    const Result<> visited = Gathering::join(visitor, joining).and_then([&](const auto& lobby) {
        return attend(*lobby);
    });
    if (visited || put_out_) {
        return true;
    }
    tell(tr("Could not join"), visited.error().message);
    return false;
}

Result<> Flow::attend(Gathering& gathering) {
    using Stage = LobbyView::Stage;
    const net::Time since = real_time();
    const bool attended = !options_.bot;
    LobbyScreen lobby;
    LobbyView view;
    bool was_inside = false;
    bool leaving = false;
    show([&] {
        view = gathering.view();
        if (view.plan && !view.people.empty()) {
            was_inside |= view.stage == Stage::Lobby;
            leaving = !lobby.draw(gathering, view);
        } else {
            leaving = draw_connecting(view.address, net::to_ms(real_time() - since) / 1000);
        }
        return leaving || view.stage == Stage::Failed || view.stage == Stage::Started;
    });
    if (view.stage == Stage::Failed) {
        put_out_ = was_inside;
        if (was_inside && attended) {
            tell(tr("Out of the lobby"), view.failure);
        }
        return fail(view.failure);
    }
    // A match that has begun is entered even by one who is leaving, so that the others hear
    // goodbye.
    if (auto admission = gathering.admission()) {
        LiveMatch live{std::move(admission->entry), options_, std::move(admission->transport)};
        if (!leaving) {
            play(live, false);
        }
    }
    return {};
}

void Flow::open_lab(const Plan& plan) {
    LabScreen lab{art_, plan.rules};
    window_.set_frame_cap(Window::kDisplayRate);
    for (bool staying = true; staying && !quitting_; end_frame()) {
        window_.begin_frame();
        ui::apply_theme();
        staying = lab.draw(window_);
    }
}

void Flow::play_solo(const Plan& plan) {
    for (bool again = true; again && !quitting_;) {
        LiveMatch live{solo_entry(real_time(), plan), options_, nullptr};
        again = play(live, true);
    }
}

bool Flow::play(LiveMatch& live, bool offer_rematch) {
    MatchScreen screen{
        window_,
        art_,
        live.match(),
        {.overlay = overlay_, .rematch = offer_rematch, .preferences = preferences_}};
    window_.set_frame_cap(Window::kDisplayRate);
    const std::uint64_t frames_before = window_.frames();
    MatchChoice choice = MatchChoice::Stay;
    for (bool last = false; !last && choice == MatchChoice::Stay && !quitting_; end_frame()) {
        // The screen itself tells of a failure, if there is anyone to read it.
        const std::optional<Finish> finish = live.match().finish();
        last = finish && (!finish->failed || options_.bot);
        choice = screen.frame(window_.begin_frame());
    }
    preferences_ = screen.preferences();
    Report report = live.stop();
    report.frames = window_.frames() - frames_before;
    last_match_ = Played{live.match().finish(), std::move(report)};
    return choice == MatchChoice::Rematch;
}

void Flow::show(const std::function<bool()>& draw) {
    if (!backdrop_) {
        backdrop_.emplace(art_, nullptr);
    }
    window_.set_frame_cap(kMenuFramesPerSecond);
    for (bool done = false; !done && !quitting_; end_frame()) {
        window_.begin_frame();
        ui::apply_theme();
        window_.let_rest();
        backdrop_->draw();
        done = draw();
    }
}

bool Flow::ask(const std::function<FormChoice()>& draw) {
    FormChoice choice = FormChoice::Stay;
    show([&] {
        choice = draw();
        return choice != FormChoice::Stay;
    });
    return choice == FormChoice::Proceed && !quitting_;
}

void Flow::tell(const char* title, const std::string& mishap) {
    show([&] { return draw_mishap(title, mishap); });
}

void Flow::end_frame() {
    quitting_ |= window_.close_requested() || interrupted();
    window_.end_frame();
}

} // namespace cohort::game
