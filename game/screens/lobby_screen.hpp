#pragma once

#include "game/screens/setup/setup_page.hpp"

namespace cohort::game {

class Gathering;

/// Where people gather before a network match, as the host or a guest sees it.
class LobbyScreen {
public:
    /// Passes what the player asks for on to the gathering. False once they want to leave.
    [[nodiscard]] bool draw(Gathering& gathering, const LobbyView& view);

private:
    void draw_chat(Rect place, Gathering& gathering, const LobbyView& view);
    void draw_connection(Rect place, Gathering& gathering, const LobbyView& view);
    void draw_copyable(const char* caption, const std::string& text);
    [[nodiscard]] std::optional<net::MatchOptions> draw_pace(const net::MatchOptions& present);
    [[nodiscard]] bool draw_footer(Gathering& gathering, const LobbyView& view) const;
    void note(const Result<>& edit);

    SetupPage page_;
    std::string refusal_;
    std::string draft_;
    std::string copied_;
    std::uint64_t last_line_seen_ = 0;
    bool focus_chat_ = false;
    bool pinning_ = false; ///< The pace is shown as pinned, even where it equals Classic.
};

} // namespace cohort::game
