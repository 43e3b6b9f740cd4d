#pragma once

#include <vector>

#include "engine/commands/command.hpp"
#include "game/ui/input/selection.hpp"

namespace cohort::game {

/// Whether the order is to go to a place, rather than to do something to what is there.
[[nodiscard]] constexpr bool marches(engine::CommandType type) {
    return type == engine::CommandType::Move || type == engine::CommandType::AttackMove ||
           type == engine::CommandType::Patrol;
}

/// What a right-click on `spot` tells the selection to do. Each unit does what suits it, so there
/// may be several commands; a plain move comes last. `shelter` prefers garrisoning to work.
[[nodiscard]] std::vector<engine::Command> orders_for(const engine::View& view,
                                                      const Selection& selection, const Spot& spot,
                                                      bool shelter = false);

/// Whether `unit` could be told to do `type` to what is at `spot`.
[[nodiscard]] bool can_do(const engine::View& view, const engine::UnitView& unit,
                          engine::CommandType type, const Spot& spot);

/// Fills in the command's point and target, as its type reads them.
void point_at(const engine::View& view, engine::Command& command, const Spot& spot);

/// What would be gathered at `spot`: a deposit, a wild animal or the viewer's farm; or none.
[[nodiscard]] engine::DepositKindId harvest_at(const engine::View& view, const Spot& spot);

/// Whether the building makes units or lets them out, and so has a use for a rally point.
[[nodiscard]] bool has_rally(const engine::View& view, const engine::BuildingView& building);

} // namespace cohort::game
