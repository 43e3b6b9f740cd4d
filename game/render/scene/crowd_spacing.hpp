#pragma once

#include <vector>

#include "engine/view/view.hpp"
#include "game/render/drawing/camera.hpp"

namespace cohort::game {

/// Draws the members of a crowd a little apart. Bodies in the simulation are slimmer than their
/// pictures, so that armies flow through gaps; drawn where they stand, a melee is one heap.
class CrowdSpacing {
public:
    static constexpr float kFarthestTiles = 1.4f;

    /// The room that the picture of a body of this radius wants round its middle.
    [[nodiscard]] static constexpr float elbow_room(float radius_tiles) {
        return 1.5f * radius_tiles + 0.1f;
    }

    /// Makes room among the units in `tiles`, at this moment of game time.
    void follow(const engine::View& view, engine::TileRect tiles, double seconds);

    /// Where to draw a unit that is at `place`. One that has just died keeps its spot.
    [[nodiscard]] WorldPoint drawn_place(engine::UnitId id, WorldPoint place) const;

private:
    /// From a unit's true place, in tiles.
    struct Shift {
        engine::UnitId id;
        Point wanted;
        Point shown;
        engine::Tick tick = 0; ///< When it was last in the crowd.
    };

    void make_room(const engine::View& view, engine::TileRect tiles, int ticks);

    std::vector<Shift> shifts_; ///< By the slots of the ids.
    engine::Tick tick_ = -1;
    double seconds_ = 0;
};

} // namespace cohort::game
