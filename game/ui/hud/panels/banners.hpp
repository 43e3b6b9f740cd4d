#pragma once

#include <optional>
#include <string>

#include "game/ui/hud/common/hud.hpp"
#include "game/ui/widgets/panels.hpp"

namespace cohort::game {

/// What the player is told of the session: waiting, votes, a lost majority, rejoining, a pause.
/// None of it is modal, so the camera and the selection go on working.
class Banners {
public:
    /// They stand at the top of the viewport, or with `low` at its foot. Returns whether the player
    /// chose to save and quit.
    [[nodiscard]] bool draw(const Hud& hud, bool low);
    /// The match was loaded, at this tick.
    void note_loaded(engine::Tick tick) { loaded_at_ = tick; }

private:
    [[nodiscard]] bool draw_lost_majority(const Hud& hud, ui::DialogStyle place);

    std::optional<engine::Tick> loaded_at_;
    bool content_to_wait_ = false;
};

/// Whether a vote to kick could be carried, and this player has one.
[[nodiscard]] bool may_vote(const Hud& hud);

/// Casts or withdraws this player's vote to kick `seat`, and shows the count. It fills the row.
void vote_button(const Hud& hud, engine::Seat seat);

/// Whether this process is on its way into the match, rather than in it.
[[nodiscard]] bool is_joining(const net::SessionStatus& status);

/// The step that a joiner has reached, and a bar for all the steps.
void show_join_progress(const net::SessionStatus& status);

} // namespace cohort::game
