#include "game/ui/screens/network_match_screen.hpp"

#include <optional>
#include <utility>

#include "game/match/notices.hpp"
#include "game/ui/screens/cards/key_warning_card.hpp"
#include "game/ui/screens/running_match.hpp"
#include "game/ui/screens/screen_context.hpp"

namespace cohort::game {
namespace {

class NetworkMatchScreen final : public Screen {
public:
    NetworkMatchScreen(ScreenContext& context, LobbyJob& lobby, LobbyVisit& visit)
        : context_{context}, lobby_{lobby}, visit_{visit} {}

    [[nodiscard]] bool is_menu() const override { return false; }

    Transition start() override {
        std::optional<Admission> admission = lobby_.admission();
        if (!admission) {
            return Transition::pop();
        }
        match_.emplace(context_, std::move(admission->entry),
                       RunningMatch::Options{.peer = context_.peer_options,
                                             .transport = std::move(admission->transport),
                                             .let_in = visit_.let_in});
        return Transition::stay();
    }

    Transition frame() override {
        const MatchChoice choice = match_->frame();
        draw_key_warning(visit_.key_warning);
        if (choice == MatchChoice::Rematch) {
            match_->match().chat(kRematchCall, false);
            visit_.wants_rematch = true;
        }
        return choice == MatchChoice::Stay ? Transition::stay() : Transition::pop();
    }

    bool close() override {
        if (!match_) {
            return true;
        }
        if (!match_->close()) {
            return false;
        }
        visit_.let_in = match_->let_in();
        if (const auto finish = match_->match().finish();
            !visit_.let_in && finish && finish->failed) {
            visit_.failure = Error{finish->message};
        }
        return true;
    }

private:
    ScreenContext& context_;
    LobbyJob& lobby_;
    LobbyVisit& visit_;
    std::optional<RunningMatch> match_;
};

} // namespace

std::unique_ptr<Screen> make_network_match_screen(ScreenContext& context, LobbyJob& lobby,
                                                  LobbyVisit& visit) {
    return std::make_unique<NetworkMatchScreen>(context, lobby, visit);
}

} // namespace cohort::game
