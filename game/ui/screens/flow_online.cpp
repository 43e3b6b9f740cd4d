#include "game/base/system/real_time.hpp"
#include "game/base/text/text.hpp"
#include "game/match/live_match.hpp"
#include "game/online/lobby/lobby_thread.hpp"
#include "game/ui/screens/cards/key_warning_card.hpp"
#include "game/ui/screens/flow.hpp"
#include "game/ui/screens/host_screen.hpp"
#include "game/ui/screens/join_form.hpp"
#include "game/ui/screens/lobby_page.hpp"
#include "game/ui/screens/setup/setup_edits.hpp"
#include "game/ui/settings/last_setup.hpp"
#include "net/wire/text.hpp"

namespace cohort::game {

void Flow::remember_visitor(const OnlineOptions& before, const OnlineOptions& after) {
    if (after.name != before.name) {
        settings_.name = net::tidy_text(after.name, net::kMaxNameBytes);
    }
    if (after.server != before.server && (after.server.empty() || check_server(after.server))) {
        settings_.server = after.server;
    }
}

void Flow::host(Plan plan, OnlineOptions& online) {
    // One's name goes from form to form, but a password belongs to one match.
    OnlineOptions owner = online;
    owner.password.clear();
    if (!loop_.ask([&] { return draw_host_form(owner); })) {
        return;
    }
    remember_visitor(online, owner);
    online.name = owner.name;
    settings_.listed = owner.listed;
    const bool fresh = !plan.resumed;
    if (fresh) {
        plan.setup.seats.resize(1);
        plan.setup.seed = fresh_seed();
    }
    if (fresh && settings_.last_hosted) {
        plan = recall_setup(std::move(plan), *settings_.last_hosted, settings_.scripts);
    }
    const auto lobby = LobbyThread::host(
        owner, {.plan = std::move(plan), .options = recall_lobby(settings_.last_lobby)});
    if (!lobby) {
        loop_.tell(tr("Could not host"), lobby.error().message);
        return;
    }
    keeps_hosting_ = fresh;
    std::ignore = attend(**lobby);
    keeps_hosting_ = false;
}

void Flow::join(OnlineOptions& online, Joining& joining) {
    for (password_refused_ = false;;) {
        const OnlineOptions before = online;
        JoinForm form{std::exchange(password_refused_, false)};
        const bool proceed = loop_.ask([&] { return form.draw(online, joining); });
        remember_visitor(before, online);
        if (!proceed || visit(online, joining)) {
            return;
        }
    }
}

Result<> Flow::visit(const OnlineOptions& online, const Joining& joining) {
    const auto lobby = LobbyThread::join(online, joining);
    if (!lobby) {
        loop_.tell(tr("Could not join"), lobby.error().message);
        return fail(lobby.error().message);
    }
    const Result<> attended = attend(**lobby);
    return let_in_ ? Result<>{} : attended;
}

Result<> Flow::attend(LobbyThread& lobby) {
    const auto give_up = [&](const std::string& why) {
        if (!options_.bot) {
            loop_.tell(let_in_ ? tr("Out of the lobby") : tr("Could not join"), why);
        }
        return fail(why);
    };
    key_warning_ = lobby.view().key_warning;
    if (!key_warning_.empty()) {
        print_line(stderr, "cohort: " + key_warning_);
    }
    for (let_in_ = false;; lobby.rematch()) {
        const LobbyExit exit = wait_in_lobby(lobby);
        if (exit == LobbyExit::Failed) {
            password_refused_ = lobby.view().password_refused;
            return give_up(lobby.view().failure);
        }
        // A match that has begun is entered even by one who is leaving, so that the others hear
        // goodbye.
        auto admission = lobby.admission();
        if (!admission) {
            return {};
        }
        LiveMatch live{std::move(admission->entry), options_, std::move(admission->transport)};
        if (exit == LobbyExit::Left) {
            return {};
        }
        const bool again = play(live, true);
        if (const auto& finish = last_match_->finish; !let_in_ && finish && finish->failed) {
            return give_up(finish->message);
        }
        if (!again || loop_.quitting()) {
            return {};
        }
    }
}

Flow::LobbyExit Flow::wait_in_lobby(LobbyThread& lobby) {
    using Stage = LobbyView::Stage;
    const net::Time since = real_time();
    LobbyPage lobby{settings_.scripts};
    LobbyView view;
    bool leaving = false;
    loop_.show([&] {
        view = lobby.view();
        if (view.plan && !view.people.empty()) {
            let_in_ |= view.stage == Stage::Lobby;
            leaving = !lobby.draw(lobby, view);
            draw_key_warning(key_warning_);
        } else if (!view.awaited_host.empty()) {
            leaving = draw_wait_for_rematch(view.awaited_host);
        } else {
            leaving =
                draw_connecting(view.address, view.hold, net::to_ms(real_time() - since) / 1000);
        }
        // Once the match has started, what was left to chance has been drawn.
        if (keeps_hosting_ && view.stage == Stage::Lobby) {
            settings_.last_hosted = remember_setup(*view.plan);
            settings_.last_lobby = remember_lobby(view.options);
        }
        return leaving || view.stage == Stage::Failed || view.stage == Stage::Started;
    });
    if (view.stage == Stage::Failed) {
        return LobbyExit::Failed;
    }
    return leaving || loop_.quitting() ? LobbyExit::Left : LobbyExit::Started;
}

} // namespace cohort::game
