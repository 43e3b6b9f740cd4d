#pragma once

#include "game/render/scene/scene.hpp"

namespace cohort::game {

/// Draws the HUD's decorations. Make one once the units and buildings are in the scene.
class Marks {
public:
    Marks(const Scene& scene, const Decorations& decorations);

    /// Puts rally flags in the scene.
    void add_flags() const;
    /// What lies under everything that stands: rings, footprints and ranges.
    void draw_on_ground(Canvas& canvas) const;
    /// What nothing may hide: routes, order markers and health bars.
    void draw_on_top(Canvas& canvas) const;

private:
    [[nodiscard]] bool selected(engine::Target who) const;
    [[nodiscard]] Pixel allegiance_colour(engine::Seat owner) const;
    [[nodiscard]] std::array<Point, 4> diamond(WorldPoint centre, float half_side_tiles) const;
    void circle(Canvas& canvas, WorldPoint centre, float radius_tiles, float width_px,
                Pixel colour) const;
    void encircle(Canvas& canvas, const Presence& presence, float width_px, Pixel colour) const;
    void draw_route(Canvas& canvas, const Route& route) const;
    void draw_marker(Canvas& canvas, const OrderMarker& marker) const;
    void draw_bars(Canvas& canvas, const Presence& presence) const;

    const Scene& scene_;
    const Decorations& decorations_;
    float zoom_;
    float stroke_px_;
    std::vector<engine::Target> selection_; ///< Sorted.
    std::vector<engine::Target> boxed_;     ///< Sorted.
};

} // namespace cohort::game
