#pragma once

#include <optional>
#include <span>

#include "engine/commands/command.hpp"
#include "game/render/drawing/decorations.hpp"
#include "game/ui/input/placement.hpp"
#include "game/ui/input/selection.hpp"

namespace cohort::game {

/// Rings round the selection, its rally points and ranges, and its waypoints. A single order shows
/// as a waypoint only with `every_order`.
[[nodiscard]] Decorations mark_selection(const engine::View& view, const Selection& selection,
                                         bool every_order);

/// The ways that units will take on commands which have not reached the world yet.
void mark_waiting(const engine::View& view, std::span<const engine::Command> commands,
                  Decorations& decorations);

/// Ghosts, with the tiles that are in their way and the reach of their arrows.
void mark_plots(const engine::View& view, std::span<const Plot> plots, Decorations& decorations);

/// The places of `count` units along a dragged line.
void mark_line(engine::Vec from, engine::Vec to, std::size_t count, Decorations& decorations);

/// None for a command that has no place on the map.
[[nodiscard]] std::optional<Intent> intent_of(engine::CommandType type);

} // namespace cohort::game
