#include "game/ui/screens/join_screen.hpp"

#include <optional>

#include "game/ui/screens/join_form.hpp"
#include "game/ui/screens/lobby_screen.hpp"
#include "game/ui/screens/screen_context.hpp"
#include "game/ui/settings/last_online.hpp"

namespace cohort::game {
namespace {

class JoinScreen final : public Screen {
public:
    JoinScreen(ScreenContext& context, OnlineOptions& online, Joining& joining)
        : context_{context}, online_{online}, remembered_{online}, joining_{joining} {}

    Transition frame() override {
        const FormChoice choice = form_->draw(online_, joining_);
        if (choice != FormChoice::Proceed) {
            return choice == FormChoice::Back ? Transition::pop() : Transition::stay();
        }
        remember();
        return Transition::push(make_lobby_screen(
            context_, {.open = [this] { return LobbyJob::join(online_, joining_); },
                       .on_close = [this](const LobbyVisit& visit) { visit_ = visit; }}));
    }

    Transition resume() override {
        if (visit_.let_in || !visit_.failure) {
            return Transition::pop();
        }
        form_.emplace(visit_.password_refused);
        return Transition::stay();
    }

    bool close() override {
        remember();
        return true;
    }

private:
    void remember() {
        remember_name_and_server(context_.settings, remembered_, online_);
        remembered_ = online_;
    }

    ScreenContext& context_;
    OnlineOptions& online_;
    OnlineOptions remembered_;
    Joining& joining_;
    std::optional<JoinForm> form_{std::in_place, false};
    LobbyVisit visit_;
};

} // namespace

std::unique_ptr<Screen> make_join_screen(ScreenContext& context, OnlineOptions& online,
                                         Joining& joining) {
    return std::make_unique<JoinScreen>(context, online, joining);
}

} // namespace cohort::game
