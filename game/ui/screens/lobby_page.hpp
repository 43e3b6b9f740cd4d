#pragma once

#include "game/ui/screens/cards/caller_card.hpp"
#include "game/ui/screens/connection_panel.hpp"
#include "game/ui/screens/setup/setup_page.hpp"

namespace cohort::game {

class LobbyJob;

/// Where people gather before a network match, as the host or a guest sees it.
class LobbyPage {
public:
    explicit LobbyPage(std::vector<std::string>& scripts) : page_{scripts} {}

    /// Passes what the player asks for on to the lobby. False once they want to leave.
    [[nodiscard]] bool draw(LobbyJob& lobby, const LobbyView& view);

private:
    void draw_chat(Rect place, LobbyJob& lobby, const LobbyView& view);
    [[nodiscard]] bool draw_footer(LobbyJob& lobby, const LobbyView& view);
    void note(const Result<>& edit);

    SetupPage page_;
    ConnectionPanel connection_;
    CallerCard caller_card_;
    std::string refusal_;
    std::string draft_;
    std::uint64_t last_line_seen_ = 0;
    bool focus_chat_ = false;
};

} // namespace cohort::game
