#pragma once

#include <optional>
#include <span>

#include "game/match/replay/timeline_marks.hpp"
#include "game/ui/hud/common/hud.hpp"

namespace cohort::game {

/// A replay's whole length, with its marks, to click on and drag along.
class TimeBar {
public:
    explicit TimeBar(const MatchFile& file);

    /// Takes the rest of the present row. Returns where the player wants to go.
    [[nodiscard]] std::optional<engine::Tick> draw(const Hud& hud, engine::Tick now);

private:
    [[nodiscard]] float x_of(engine::Tick tick) const;
    [[nodiscard]] Rect sign_of(const TimelineMark& mark) const;
    [[nodiscard]] const TimelineMark* mark_at(Point mouse) const;
    void draw_marks(const Hud& hud) const;

    std::vector<TimelineMark> marks_;
    engine::Tick start_;
    engine::Tick end_;
    Rect track_;
    std::optional<float> dragged_to_;
};

} // namespace cohort::game
