#pragma once

#include "engine/maps/bounty.hpp"
#include "engine/rules/setup.hpp"

#include <vector>

namespace cohort::engine {

/// What each seat is to be given on a landscape.
struct Endowment {
    std::vector<Bounty> woods;
    /// Placed after the woods, so that their distances count the walk round them.
    std::vector<Bounty> riches;
};

/// Shapes the land that the seats share: ground, water, cliffs, wild forests, tracks and walls.
[[nodiscard]] Endowment shape_landscape(MapDraft& draft, MapType type);

} // namespace cohort::engine
