#pragma once

// Where units may stand as buildings come and go.

#include "engine/state/entities.hpp"
#include "engine/state/motion.hpp"

#include <optional>

namespace cohort::engine {

struct World;

/// Whether nobody stands in `area`. Animals, and friends of `seat`, who do are asked to step off.
[[nodiscard]] bool clear_footprint(World& world, TileRect area, Seat seat);

/// To be called after the paths of `area` have changed. Routes that it may spoil or shorten are
/// found again, and a unit left on a blocked tile is lifted to the nearest open one.
void ground_changed(World& world, TileRect area);

/// A place beside `area` for a unit that comes out of it: on the side of `towards`, and as far as
/// possible free of others. Nothing if every tile around it is blocked.
[[nodiscard]] std::optional<Vec> free_spot_near(const World& world, TileRect area, Seat seat,
                                                Vec towards);

/// Has a resting body see whether it stands on somebody.
void jostle(Motion& motion, UnitSlot slot);

/// The side on which units leave a building: that of its rally point, or else its front.
[[nodiscard]] Vec exit_towards(const Building& building);

} // namespace cohort::engine
