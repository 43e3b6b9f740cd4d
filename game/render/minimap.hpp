#pragma once

#include <cstdint>
#include <span>

#include "engine/core/handle.hpp"
#include "engine/core/tick.hpp"
#include "game/platform/texture.hpp"
#include "game/render/drawing/camera.hpp"

struct ImDrawList;

namespace cohort::engine {
struct View;
} // namespace cohort::engine

namespace cohort::game {

/// The whole map as a diamond. Drawn from a view that sees everything, it is a map's preview.
class Minimap {
public:
    /// Draws it as large as fits in `area`, which is best twice as wide as tall. Outside the
    /// diamond nothing is drawn. The `selected` units are white.
    void paint(ImDrawList& list, Rect area, const engine::View& view,
               std::span<const engine::UnitId> selected = {});
    /// Outlines what the camera shows, over the last picture.
    void paint_frame(ImDrawList& list, const Camera& camera) const;

    /// These follow the last picture.
    [[nodiscard]] Point to_screen(WorldPoint place) const;
    [[nodiscard]] WorldPoint to_world(Point point) const;
    [[nodiscard]] bool contains(Point point) const;

private:
    void paint_land(const engine::View& view);
    void paint_owners(const engine::View& view, std::span<const engine::UnitId> selected);

    Rect area_;
    WorldPoint map_size_;
    Point top_corner_; ///< Within the area.
    float zoom_ = 1;
    Image land_;
    engine::Tick land_tick_ = 0;
    std::uint64_t land_key_ = 0; ///< Tells one map, and one seat's knowledge of it, from another.
    Texture picture_;
};

} // namespace cohort::game
