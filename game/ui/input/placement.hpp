#pragma once

#include <optional>
#include <vector>

#include "engine/view/view.hpp"

namespace cohort::game {

/// Where one new building would stand, and why it cannot.
struct Plot {
    engine::BuildingKindId kind;
    engine::Tile corner;
    engine::Refusal refusal = engine::Refusal::None;
};

/// The tile with the lowest x and y of a building that is held by its middle at `point`.
[[nodiscard]] engine::Tile corner_under(const engine::BuildingKind& kind, engine::Vec point);

/// One plot for a building at `point`, or for a wall dragged from there a plot for each tile. Those
/// past what the stock can pay for are refused.
[[nodiscard]] std::vector<Plot> plan_plots(const engine::View& view, engine::BuildingKindId kind,
                                           engine::Vec point,
                                           std::optional<engine::Vec> dragged_to);

/// Why nothing at all would be built, if that is so.
[[nodiscard]] engine::Refusal verdict_on(const std::vector<Plot>& plots);

} // namespace cohort::game
