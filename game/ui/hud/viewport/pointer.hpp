#pragma once

#include <optional>

#include "game/render/drawing/camera.hpp"
#include "game/ui/hud/common/hud.hpp"

union SDL_Event;

namespace cohort::game {

class WorldPainter;

/// The left and right buttons over the world: clicks, boxes, lines and walls.
class Pointer {
public:
    /// The painter says what lies under the mouse, and must outlive this.
    explicit Pointer(const WorldPainter& painter) : painter_{painter} {}

    void take(const Hud& hud, const SDL_Event& event, bool over_viewport);

    [[nodiscard]] Spot spot_at(const Hud& hud, Point point) const;
    /// The selection box that is being dragged.
    [[nodiscard]] std::optional<Rect> box(const Hud& hud, Point mouse) const;
    /// What letting go of that box would select.
    [[nodiscard]] Selection catch_of(const Hud& hud, Rect box) const;
    /// Where the wall or line of units that is being dragged begins.
    [[nodiscard]] std::optional<engine::Vec> line_start(const Hud& hud, Point mouse) const;

private:
    struct Drag {
        enum class Purpose { Select, Aim, Order };

        Purpose purpose;
        WorldPoint from; ///< On the map, so that scrolling stretches the drag.
        Spot spot;
        float since_s = 0;
        bool ordered = false; ///< The press has already given the order.
    };

    void press_left(const Hud& hud, Point point);
    void press_right(const Hud& hud, Point point);
    void release(const Hud& hud, Point point, int clicks);
    void select_at(const Hud& hud, Point point, int clicks);
    [[nodiscard]] Selection things_in(const Hud& hud, Rect area) const;

    const WorldPainter& painter_;
    std::optional<Drag> drag_;
};

} // namespace cohort::game
