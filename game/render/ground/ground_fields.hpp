#pragma once

#include <array>

#include "engine/core/vec.hpp"
#include "game/render/drawing/camera.hpp"
#include "game/render/ground/ground_plan.hpp"
#include "game/render/ground/simd.hpp"

namespace cohort::game {

/// The qualities of the ground that change slowly from place to place.
enum GroundField : std::uint8_t {
    kLushness, ///< From dark grass to light.
    kDryness,
    kSlope, ///< Above zero, towards the sun.
    kForestFloor,
    kDirt,
    kDirtTone,
    kSand,
    kRock,
    kShoreTiles,  ///< The distance to the waterline: positive in the water.
    kInsideTiles, ///< The distance to the map's edge: positive on the map.
    kGroundFields,
};

using GroundSample = std::array<float, kGroundFields>;

/// The tiles that a rectangle of projected pixels touches. They may lie off the map.
[[nodiscard]] engine::TileRect tiles_under(Rect pixels, float zoom);

/// A patch of a plan turned into smooth fields, with edges that wander instead of following tiles.
class GroundFields {
public:
    GroundFields(const GroundPlan& plan, engine::TileRect patch);

    /// The place must lie in the patch.
    [[nodiscard]] GroundSample at(WorldPoint place) const;

private:
    /// Forest floor, dirt, sand and rock.
    using Covers = lanes::Floats;
    struct Cell {
        Covers covers{};
        float shore_tiles = 0;
    };

    template <class Value>
    [[nodiscard]] Value between_cells(WorldPoint place, Value Cell::* member) const;

    WorldPoint map_size_;
    engine::Tile corner_;
    Plane<Cell> cells_;
};

} // namespace cohort::game
