#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "game/records/plan.hpp"
#include "game/render/drawing/camera.hpp"
#include "game/ui/hud/match_ui.hpp"

namespace cohort::game {

struct Hud;

/// The tutorial's match, settled, for a player of that name.
[[nodiscard]] Result<Plan> tutorial_plan(const std::string& name);

/// Leads a newcomer through the lessons, in the match of `tutorial_plan`.
class Tutorial {
public:
    /// Follows what the player has done, and draws the card. `Rematch` asks to start again.
    [[nodiscard]] MatchChoice frame(const Hud& hud);

    [[nodiscard]] bool finished() const;

private:
    void turn_page();

    std::size_t lesson_ = 0;
    std::optional<WorldPoint> first_sight_; ///< Where the camera was when the lesson began.
    bool asked_ = false;                    ///< The lesson has had something for the player to do.
    std::optional<engine::Tick> praise_until_;
    bool dismissed_ = false;
};

} // namespace cohort::game
