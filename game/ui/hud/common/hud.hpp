#pragma once

#include <string>

#include "game/content/settings/preferences.hpp"
#include "game/platform/geometry.hpp"
#include "game/render/drawing/colours.hpp"
#include "game/ui/input/commander.hpp"

namespace cohort::net {
struct SessionStatus;
}

namespace cohort::game {

class Art;
class Camera;
class Match;

/// Where the parts of the screen lie.
struct HudLayout {
    Rect window;
    Rect viewport; ///< The world. The two corner panels stand up into it.
    Rect clear;    ///< The part of the viewport that the net overlay leaves free.
    Rect top_bar;
    Rect commands;
    Rect selection;
    Rect minimap;

    [[nodiscard]] static HudLayout of(Rect window, float overlay_width_px = 0);
};

/// What every part of the screen draws from and acts on, for one frame.
struct Hud {
    const engine::View& view;
    const net::SessionStatus& status;
    engine::Seat own_seat; ///< Nature for a spectator.
    Match& match;
    Art& art;
    Commander& commander;
    Camera& camera;
    Preferences& preferences;
    HudLayout layout;
    Held held;
    float now_s = 0;

    /// Whether the player can still give orders.
    [[nodiscard]] bool playing() const;
    /// Such as "Pause (P)".
    [[nodiscard]] std::string with_key(KeyAction action) const;
};

/// A seat's name, safe to show.
[[nodiscard]] std::string seat_name(const engine::View& view, engine::Seat seat);

/// Whether the seat is a person's, who is not in the match just now.
[[nodiscard]] bool is_away(const Hud& hud, engine::Seat seat);

/// The seats of the match, with teams together.
[[nodiscard]] std::vector<engine::Seat> seats_by_team(const engine::View& view);

/// How much of a piece of work is done, from 0 to 1.
[[nodiscard]] constexpr float fraction_done(std::int32_t progress) {
    return static_cast<float>(progress) / engine::kComplete;
}

} // namespace cohort::game
