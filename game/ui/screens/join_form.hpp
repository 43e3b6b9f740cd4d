#pragma once

#include "game/online/lobby/game_browser.hpp"
#include "game/ui/widgets/forms.hpp"

namespace cohort::game {

/// Lists the games that can be found, and asks where to go. It proceeds only with a target that can
/// be read.
class JoinForm {
public:
    /// After a refused password, that field gets the keyboard.
    explicit JoinForm(bool password_refused)
        : focus_password_{password_refused}, focus_target_{!password_refused} {}

    [[nodiscard]] FormChoice draw(OnlineOptions& online, Joining& joining);

private:
    /// True if a game was picked to be joined at once.
    bool draw_games(const OnlineOptions& online, Joining& joining);
    bool draw_target(Joining& joining);
    bool draw_server(OnlineOptions& online);
    void pick(const FoundGame& game, Joining& joining);
    [[nodiscard]] Result<> settle(const OnlineOptions& online, Joining& joining);

    std::optional<GameBrowser> browser_;
    std::string browsed_server_;
    GameBrowser::Findings findings_;
    bool watching_by_pick_ = false;
    std::string problem_;
    bool focus_password_;
    bool focus_target_;
};

} // namespace cohort::game
