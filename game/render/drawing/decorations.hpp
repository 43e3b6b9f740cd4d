#pragma once

#include <vector>

#include "engine/core/handle.hpp"
#include "engine/core/seat.hpp"
#include "engine/core/vec.hpp"
#include "engine/rules/ids.hpp"
#include "game/render/drawing/camera.hpp"

namespace cohort::game {

[[nodiscard]] constexpr WorldPoint world_point(engine::Vec place) {
    return {place.x.as<float>(), place.y.as<float>()};
}

[[nodiscard]] constexpr engine::Vec world_vec(WorldPoint place) {
    constexpr float kOne = engine::Fixed::from_int(1).raw;
    return {engine::Fixed::from_raw(static_cast<std::int32_t>(place.x * kOne)),
            engine::Fixed::from_raw(static_cast<std::int32_t>(place.y * kOne))};
}

/// What an order is for, which gives its marks their colour.
enum class Intent { Move, Attack, Work };

/// A building about to be placed. Ghosts of walls join up with each other and with real walls.
struct Ghost {
    engine::BuildingKindId kind;
    engine::Tile corner; ///< Its lowest x and y.
    bool allowed = true;
};

/// Acknowledges an order where it was given.
struct OrderMarker {
    static constexpr float kSeconds = 0.6f;

    WorldPoint place;
    Intent intent = Intent::Move;
    float age_seconds = 0; ///< It is gone at `kSeconds`.
    engine::Target target; ///< If set, a ring blinks round this instead.
};

/// A dashed line through the points, with a pin at each but the first.
struct Route {
    std::vector<WorldPoint> points;
    Intent intent = Intent::Move;
    bool flag_at_end = false; ///< A rally flag, in the viewer's colour.
};

struct RangeRing {
    WorldPoint centre;
    float radius_tiles = 0;
};

/// What the HUD wants drawn among the things of the world.
struct Decorations {
    enum class HealthBars { Selected, Hurt, All };

    std::vector<engine::UnitId> selected_units; ///< In any order.
    std::vector<engine::BuildingId> selected_buildings;
    std::vector<engine::Tile> selected_tiles; ///< Trees, mines and the like.
    engine::Target hovered;
    std::vector<engine::UnitId> boxed_units;   ///< Those that the box being dragged would select.
    HealthBars health_bars = HealthBars::Hurt; ///< The selected and the hovered always have one.
    std::vector<Ghost> ghosts;
    std::vector<engine::Tile> refused_tiles; ///< Shown in red: why a ghost is not allowed.
    std::vector<OrderMarker> markers;
    std::vector<Route> routes;
    std::vector<WorldPoint> spots; ///< Small rings, such as the places along a dragged line.
    std::vector<RangeRing> ranges;
};

} // namespace cohort::game
