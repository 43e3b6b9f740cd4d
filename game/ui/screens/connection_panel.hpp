#pragma once

#include <optional>
#include <string>

#include "game/online/lobby/lobby_view.hpp"
#include "game/platform/geometry.hpp"

namespace cohort::game {

/// The lobby's panel on the network: how others get in, and how the match is carried.
class ConnectionPanel {
public:
    /// What the host has just asked for.
    struct Requests {
        std::optional<net::MatchOptions> options;
        bool new_code = false;
        std::string password; ///< Typed again, after a crash.
    };

    [[nodiscard]] Requests draw(Rect place, const LobbyView& view);

private:
    [[nodiscard]] Requests draw_invitation(const LobbyView& view);
    void draw_copy_button(const char* label, const std::string& text, float width);
    void draw_pace(net::MatchOptions& options);

    int tab_ = 0;
    std::string copied_;
    std::string password_;
    bool pinning_ = false; ///< The pace is shown as pinned, even where it equals Classic.
};

} // namespace cohort::game
