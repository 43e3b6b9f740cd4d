#pragma once

#include "engine/core/vec.hpp"
#include "game/platform/image.hpp"
#include "game/render/drawing/camera.hpp"

namespace cohort::engine {
class KnownMap;
}

namespace cohort::game {

/// The light on the tiles round the screen: full where the seat sees, dim where it has been, and
/// none elsewhere. Its edges are soft, and it changes gradually.
class FogLight {
public:
    /// Moves the light of `tiles`, which may reach off the map, towards what is known now.
    void follow(const engine::KnownMap& land, engine::TileRect tiles, float elapsed_seconds);

    /// A light for `lit`.
    [[nodiscard]] Pixel at(WorldPoint place) const;
    /// The same, but never darker than ground that has been explored.
    [[nodiscard]] Pixel at_least_dim(WorldPoint place) const;

    /// Darkens some rows of an image whose top left is the camera's.
    void shade(Image& ground, const Camera& camera, Rows rows) const;

private:
    [[nodiscard]] float level_at(WorldPoint place) const;

    engine::TileRect tiles_;
    Plane<float> levels_;
    Plane<float> soft_;
};

} // namespace cohort::game
