#pragma once

#include "engine/maps/draft.hpp"

#include <cstdint>
#include <span>

namespace cohort::engine {

/// A wood, a mine or a herd of which each seat gets one.
struct ResourcePatch {
    Feature feature;
    std::int32_t count;    ///< Tiles or animals.
    std::int32_t distance; ///< The walk from the start to its middle, in tiles.
};

/// Gives each seat each patch in a direction of its own, at most `tolerance` tiles off the
/// distance, and nearer to it than to any other seat. Mines and herds have room all round, so they
/// never close a way. False if some seat's land has no such spot.
[[nodiscard]] bool place_patches(MapDraft& draft, std::span<const ResourcePatch> patches,
                                 std::int32_t tolerance);

} // namespace cohort::engine
