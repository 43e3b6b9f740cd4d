#pragma once

#include "game/platform/geometry.hpp"
#include "game/ui/overlay/history.hpp"

namespace cohort::game {

class Match;

/// The window that shows lockstep at work. It collapses to one line.
class NetOverlay {
public:
    /// When it is open, at a UI scale of 1.
    static constexpr float kWidthPx = 660;

    /// Feeds the graphs. Call it in every frame, shown or not, so that they are full when it opens.
    void record(const net::SessionStatus& status, const Frame& frame, float frame_ms);
    /// The same, on a clock other than ImGui's.
    void record(const net::SessionStatus& status, const Frame& frame, float frame_ms,
                double seconds);

    /// Draws it in the top left corner of `room`, until it is dragged elsewhere, and scrolls if it
    /// needs more. Its sliders and its button act on the match.
    void draw(Match& match, const net::SessionStatus& status, const Frame& frame, Rect room);

    [[nodiscard]] bool collapsed() const { return collapsed_; }

private:
    void follow_drag();

    History history_;
    Rect room_;
    Point place_;
    bool dragged_ = false;
    bool collapsed_ = false;
};

} // namespace cohort::game
