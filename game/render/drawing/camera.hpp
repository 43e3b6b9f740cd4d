#pragma once

#include <array>

#include "game/platform/geometry.hpp"

namespace cohort::game {

/// A place on the ground, in tiles. Tile (x, y) has its centre at (x + 0.5, y + 0.5).
struct WorldPoint {
    float x = 0;
    float y = 0;

    friend constexpr bool operator==(WorldPoint, WorldPoint) = default;
};

/// Half a tile's diamond on screen, at zoom 1.
inline constexpr float kHalfTileWidthPx = 32;
inline constexpr float kHalfTileHeightPx = 16;

/// Sprites and ground are cached for each of these, so zoom goes in steps.
inline constexpr std::array kZoomSteps{0.5f, 0.75f, 1.0f, 1.25f, 1.5f, 2.0f};
inline constexpr int kNaturalZoomStep = 2;

/// Pixels from the map's top corner.
[[nodiscard]] constexpr Point project(WorldPoint p, float zoom) {
    return {(p.x - p.y) * kHalfTileWidthPx * zoom, (p.x + p.y) * kHalfTileHeightPx * zoom};
}

[[nodiscard]] constexpr WorldPoint unproject(Point p, float zoom) {
    const float across = p.x / (2 * kHalfTileWidthPx * zoom);
    const float down = p.y / (2 * kHalfTileHeightPx * zoom);
    return {down + across, down - across};
}

/// Which part of the map a rectangle of the window shows. Its centre never leaves the map.
class Camera {
public:
    Camera() = default;
    /// Looks at the middle of a map of this many tiles.
    Camera(int map_width, int map_height);

    void set_viewport(Rect viewport);
    /// Shows what is looked at this far from the viewport's middle, to keep it clear of a panel.
    void set_aside(Point offset) { aside_ = offset; }
    void look_at(WorldPoint place);
    /// Moves over the map by this many screen pixels, sliding along its edge.
    void pan(Point offset);
    /// Steps in, or out if negative. What lies under `about` stays there.
    void zoom_by(int steps, Point about);
    void set_zoom_step(int step);

    [[nodiscard]] Rect viewport() const { return viewport_; }
    [[nodiscard]] WorldPoint centre() const { return centre_; }
    [[nodiscard]] int zoom_step() const { return zoom_step_; }
    [[nodiscard]] float zoom() const { return kZoomSteps[zoom_step_]; }

    /// The viewport's top left corner, in whole pixels from the map's top corner.
    [[nodiscard]] Point origin() const;
    [[nodiscard]] Point to_screen(WorldPoint place) const;
    /// May lie off the map: see `on_map`.
    [[nodiscard]] WorldPoint to_world(Point point) const;
    /// The nearest place that is on the map.
    [[nodiscard]] WorldPoint on_map(WorldPoint place) const;

private:
    Rect viewport_;
    WorldPoint map_size_{1, 1};
    WorldPoint centre_;
    Point aside_;
    int zoom_step_ = kNaturalZoomStep;
};

} // namespace cohort::game
