#include "game/ui/screens/flow.hpp"

#include <SDL_events.h>

#include "game/base/files/log.hpp"
#include "game/base/system/real_time.hpp"
#include "game/base/text/text.hpp"
#include "game/match/live_match.hpp"
#include "game/match/notices.hpp"
#include "game/online/lobby/rejoin_probe.hpp"
#include "game/platform/window.hpp"
#include "game/ui/hud/match_ui.hpp"
#include "game/ui/lab/lab_ui.hpp"
#include "game/ui/screens/cards/caller_card.hpp"
#include "game/ui/screens/cards/key_warning_card.hpp"
#include "game/ui/screens/cards/script_question.hpp"
#include "game/ui/screens/main_menu_screen.hpp"
#include "game/ui/screens/setup/setup_edits.hpp"
#include "game/ui/screens/solo_setup_screen.hpp"
#include "game/ui/settings/last_setup.hpp"
#include "game/ui/settings/settings_editor.hpp"
#include "game/ui/tutorial/tutorial.hpp"
#include "game/ui/viewer/file_browser.hpp"

namespace cohort::game {
namespace {

/// Under the top bar.
constexpr float kCallerCardTop = 50;

} // namespace

Flow::Flow(ScreenLoop& loop, PeerOptions options, bool overlay)
    : loop_{loop}, settings_{loop.settings()}, options_{std::move(options)}, overlay_{overlay} {}

void Flow::main_menu(const Plan& usual, OnlineOptions online) {
    loop_.set_scene(usual.rules);
    Joining joining;
    for (std::string name = settings_.name; !loop_.quitting();) {
        // A name from the command line holds until the player chooses another.
        if (std::exchange(name, settings_.name) != settings_.name) {
            online.name = name;
        }
        loop_.tell_of_settings();
        MenuChoice choice = MenuChoice::Stay;
        const std::optional<Listing> unfinished = find_unfinished(data_folder());
        {
            const RejoinProbe rejoin_probe{online};
            MenuOffers offers{.newcomer = !settings_.tutorial_done && !settings_.last_solo};
            offers.unfinished = unfinished ? summary_of(*unfinished) : "";
            loop_.show([&] {
                offers.rejoin = rejoin_probe.can_rejoin();
                choice = draw_main_menu(offers);
                return choice != MenuChoice::Stay;
            });
        }
        online.server = settings_.server;
        online.listed = settings_.listed;
        online.upnp = settings_.upnp;
        switch (loop_.quitting() ? MenuChoice::Quit : choice) {
        case MenuChoice::SinglePlayer:
            set_up_solo(usual, online.name);
            break;
        case MenuChoice::Tutorial:
            play_tutorial(online.name);
            break;
        case MenuChoice::Host:
            host(usual, online);
            break;
        case MenuChoice::Join:
            join(online, joining);
            break;
        case MenuChoice::Rejoin:
            std::ignore = visit(online, {.only_rejoin = true});
            break;
        case MenuChoice::Continue:
            play_on_from(unfinished->path, unfinished->networked, online);
            break;
        case MenuChoice::Browse:
            browse(online);
            break;
        case MenuChoice::Lab:
            open_lab(usual);
            break;
        case MenuChoice::Settings:
            open_settings();
            break;
        case MenuChoice::Stay:
        case MenuChoice::Quit:
            return;
        }
    }
}

void Flow::set_up_solo(const Plan& usual, const std::string& name) {
    Plan plan =
        settings_.last_solo ? recall_setup(usual, *settings_.last_solo, settings_.scripts) : usual;
    plan.setup.seed = fresh_seed();
    // The language may have changed since the seats were named.
    plan.setup.seats.front().name = name.empty() ? tr("Player {}", 1) : name;
    rename_bots(plan.setup);
    SoloScreen screen{settings_.scripts};
    const bool start = loop_.ask([&] { return screen.draw(plan); });
    // One who has only looked is still a newcomer to the main menu.
    const LastSetup chosen = remember_setup(plan);
    if (start || settings_.last_solo || chosen != remember_setup(usual)) {
        settings_.last_solo = chosen;
    }
    if (start) {
        settle(plan);
        play_solo(plan);
    }
}

void Flow::open_settings() {
    SettingsEditor editor;
    loop_.show([&] {
        bool key_taken = false;
        for (const SDL_Event& event : loop_.events()) {
            key_taken |= event.type == SDL_KEYDOWN && event.key.repeat == 0 &&
                         editor.take_key(settings_.controls.keys, chord_of(event.key));
        }
        const bool escape = !key_taken && escape_pressed();
        return editor.draw(settings_) || escape;
    });
}

void Flow::open_lab(const Plan& plan) {
    LabUi lab{loop_.art(), plan.rules};
    loop_.run([&] { return !lab.draw(loop_.window()); });
}

void Flow::play_solo(const Plan& plan) {
    Plan next = plan;
    for (bool again = true; again && !loop_.quitting();) {
        Entry entry = solo_entry(real_time(), next);
        // A person gets time to look around. Nobody would resume a scripted run.
        if (next.resumed && !options_.bot && !options_.stop_at) {
            entry.session->set_paused(true);
        }
        LiveMatch live{std::move(entry), options_, nullptr};
        again = play(live, true);
        next = std::exchange(quick_loaded_, std::nullopt).value_or(next);
    }
}

void Flow::play_tutorial(const std::string& name) {
    const Result<Plan> plan = tutorial_plan(name);
    if (!plan) {
        loop_.tell(tr("Could not start the tutorial"), plan.error().message);
        return;
    }
    // A match file would not hold its lessons.
    PeerOptions options = options_;
    options.match_folder.clear();
    for (bool again = true; again && !loop_.quitting();) {
        Tutorial tutorial;
        LiveMatch live{solo_entry(real_time(), *plan), options, nullptr};
        again = play(live, true, [&](const Hud& hud) { return tutorial.frame(hud); });
        settings_.tutorial_done |= tutorial.finished();
    }
}

bool Flow::play(LiveMatch& live, bool offer_rematch, DrawTutorial draw_tutorial) {
    Window& window = loop_.window();
    CallerCard caller_card;
    const auto ask_about_callers = [&](const Hud& /*hud*/, bool /*covered*/) {
        Transport* transport = live.transport();
        if (const auto answer = transport == nullptr
                                    ? std::nullopt
                                    : caller_card.draw(transport->callers(), kCallerCardTop)) {
            transport->answer(answer->caller, answer->admit);
        }
    };
    MatchUi screen{window,
                   loop_.art(),
                   live.match(),
                   {.overlay = overlay_,
                    .rematch = offer_rematch,
                    .settings = &settings_,
                    .draw_tutorial = std::move(draw_tutorial),
                    .more_panels = ask_about_callers}};
    const std::uint64_t frames_before = window.frames();
    MatchChoice choice = MatchChoice::Stay;
    ScriptQuestion script_question;
    loop_.run([&] {
        // The screen itself tells of a failure, if there is anyone to read it. One who was never
        // let in hears of it where they can try again.
        const std::optional<Finish> finish = live.match().finish();
        choice = screen.frame(loop_.events());
        script_question.draw(*options_.consent);
        if (live.match().networked()) {
            draw_key_warning(key_warning_);
        }
        let_in_ |= screen.has_world();
        return choice != MatchChoice::Stay || (finish && (!finish->failed || options_.bot ||
                                                          (!let_in_ && live.match().networked())));
    });
    if (choice == MatchChoice::Rematch && live.match().networked()) {
        live.match().chat(kRematchCall, false);
    }
    quick_loaded_ = screen.quick_loaded();
    Report report = live.stop();
    report.frames = window.frames() - frames_before;
    last_match_ = Played{live.match().finish(), std::move(report)};
    if (last_match_->finish && last_match_->finish->failed && let_in_) {
        log_line(last_match_->finish->message);
    }
    return choice == MatchChoice::Rematch;
}

} // namespace cohort::game
