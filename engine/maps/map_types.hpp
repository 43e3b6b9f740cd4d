#pragma once

#include "engine/maps/resource_patches.hpp"
#include "engine/rules/setup.hpp"

#include <vector>

namespace cohort::engine {

/// What each seat is to be given on a type of map.
struct SeatResources {
    std::vector<ResourcePatch> woods;
    /// Placed after the woods, so that their distances count the walk round them.
    std::vector<ResourcePatch> riches;
};

/// Shapes the land that the seats share: ground, water, cliffs, wild forests, tracks and walls.
[[nodiscard]] SeatResources shape_land(MapDraft& draft, MapType type);

} // namespace cohort::engine
