#pragma once

#include <optional>
#include <string>

#include "game/online/lobby_view.hpp"
#include "game/platform/geometry.hpp"

namespace cohort::game {

/// The lobby's panel on the network: how others get in, and how the match is carried.
class ConnectionPanel {
public:
    /// Returns the options as the host has just changed them.
    [[nodiscard]] std::optional<net::MatchOptions> draw(Rect place, const LobbyView& view);

private:
    void draw_invitation(const LobbyView& view);
    void draw_copy_button(const char* label, const std::string& text, float width);
    void draw_pace(net::MatchOptions& options);

    int tab_ = 0;
    std::string copied_;
    bool pinning_ = false; ///< The pace is shown as pinned, even where it equals Classic.
};

} // namespace cohort::game
