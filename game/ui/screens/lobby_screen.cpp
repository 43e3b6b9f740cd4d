#include "game/ui/screens/lobby_screen.hpp"

#include <cstdio>
#include <optional>
#include <string>
#include <utility>

#include "game/base/system/real_time.hpp"
#include "game/base/text/text.hpp"
#include "game/match/live_match.hpp"
#include "game/ui/screens/cards/key_warning_card.hpp"
#include "game/ui/screens/cards/waiting_cards.hpp"
#include "game/ui/screens/lobby_page.hpp"
#include "game/ui/screens/message_screen.hpp"
#include "game/ui/screens/network_match_screen.hpp"
#include "game/ui/screens/screen_context.hpp"
#include "game/ui/settings/last_setup.hpp"

namespace cohort::game {
namespace {

class LobbyScreen final : public Screen {
public:
    LobbyScreen(ScreenContext& context, LobbyScreenOptions options)
        : context_{context}, options_{std::move(options)} {}

    Transition start() override;
    Transition frame() override;
    Transition resume() override;
    bool close() override;

private:
    [[nodiscard]] Transition begin_waiting();
    /// True if the player wants to leave.
    [[nodiscard]] bool draw(const LobbyView& view);
    [[nodiscard]] Transition show_failure();

    ScreenContext& context_;
    LobbyScreenOptions options_;
    LobbyVisit visit_;
    bool failure_shown_ = false;
    std::unique_ptr<LobbyJob> lobby_;
    std::optional<LobbyPage> page_;
    net::Time waiting_since_;
    std::optional<LiveMatch> abandoned_match_;
};

Transition LobbyScreen::start() {
    auto opened = options_.open();
    if (!opened) {
        visit_.failure = opened.error();
        return show_failure();
    }
    lobby_ = std::move(*opened);
    visit_.key_warning = lobby_->view().key_warning;
    if (!visit_.key_warning.empty()) {
        print_line(stderr, "cohort: " + visit_.key_warning);
    }
    return begin_waiting();
}

Transition LobbyScreen::frame() {
    using Stage = LobbyView::Stage;
    const LobbyView view = lobby_->view();
    const bool leaving = draw(view);
    // Once the match has started, what was left to chance has been drawn.
    if (options_.remembers_setup && view.stage == Stage::Lobby) {
        context_.settings.last_hosted = remember_setup(*view.plan);
        context_.settings.last_lobby = remember_lobby(view.options);
    }
    if (view.stage == Stage::Failed) {
        visit_.failure = Error{view.failure};
        visit_.password_refused = view.password_refused;
        return show_failure();
    }
    if (leaving) {
        return Transition::pop();
    }
    return view.stage == Stage::Started
               ? Transition::push(make_network_match_screen(context_, *lobby_, visit_))
               : Transition::stay();
}

Transition LobbyScreen::resume() {
    if (visit_.failure) {
        return failure_shown_ ? Transition::pop() : show_failure();
    }
    if (!std::exchange(visit_.wants_rematch, false)) {
        return Transition::pop();
    }
    lobby_->rematch();
    return begin_waiting();
}

bool LobbyScreen::close() {
    // A match that has begun is entered even by one who is leaving, so that the others hear
    // goodbye.
    if (auto admission = lobby_ ? lobby_->admission() : std::nullopt) {
        abandoned_match_.emplace(std::move(admission->entry), context_.peer_options,
                                 std::move(admission->transport));
    }
    if (abandoned_match_ && !abandoned_match_->leave()) {
        return false;
    }
    if (options_.on_close) {
        options_.on_close(visit_);
    }
    return true;
}

Transition LobbyScreen::begin_waiting() {
    page_.emplace(context_.settings.scripts);
    waiting_since_ = real_time();
    return Transition::stay();
}

bool LobbyScreen::draw(const LobbyView& view) {
    if (view.plan && !view.people.empty()) {
        visit_.let_in |= view.stage == LobbyView::Stage::Lobby;
        const bool staying = page_->draw(*lobby_, view);
        draw_key_warning(visit_.key_warning);
        return !staying;
    }
    if (!view.awaited_host.empty()) {
        return draw_wait_for_rematch(view.awaited_host);
    }
    return draw_connecting(view.address, view.hold,
                           net::to_ms(real_time() - waiting_since_) / 1000);
}

Transition LobbyScreen::show_failure() {
    if (context_.peer_options.bot) {
        return Transition::pop();
    }
    failure_shown_ = true;
    const char* title = visit_.let_in                 ? tr("Out of the lobby")
                        : options_.hosting && !lobby_ ? tr("Could not host")
                                                      : tr("Could not join");
    return Transition::push(make_message_screen(context_, title, visit_.failure->message));
}

} // namespace

std::unique_ptr<Screen> make_lobby_screen(ScreenContext& context, LobbyScreenOptions options) {
    return std::make_unique<LobbyScreen>(context, std::move(options));
}

} // namespace cohort::game
