#pragma once

#include "engine/commands/command.hpp"
#include "game/records/plan.hpp"

namespace cohort::engine {
struct View;
}

namespace cohort::game {

inline constexpr int kLabMapSideTiles = 40;
/// The open ground in the middle, on which the soldiers march.
inline constexpr int kClearingRadiusTiles = 3;

/// The lab's little world: a clearing with a few soldiers for each peer. All are allies, so the
/// match never ends.
[[nodiscard]] Plan lab_plan(std::shared_ptr<const engine::Rules> rules, int peers);

/// Marches all of the viewer's units to a place.
[[nodiscard]] engine::Command march_command(const engine::View& view, engine::Vec place);

} // namespace cohort::game
