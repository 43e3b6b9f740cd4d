#pragma once

// What a world works out from its saved state.

namespace cohort::engine {

struct World;

/// Each seat's team, foes and share of the unit limit.
void derive_sides(World& world);

/// The plots and the paths. False if buildings overlap.
[[nodiscard]] bool derive_map(World& world);

/// Who stands on each tile, from the bodies.
void derive_crowd_grid(World& world);

} // namespace cohort::engine
