#pragma once

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "engine/commands/command.hpp"
#include "engine/rules/seat_stats.hpp"
#include "game/bots/analysis/map_analysis.hpp"

struct lua_State;

namespace cohort::game {

/// What the functions of `view` and `orders` work on during one call of `think`.
struct ThinkContext {
    const engine::View* view = nullptr;
    std::vector<engine::Command> commands;
    std::size_t orders_given = 0; ///< A cancel may take a command for each building.
    std::set<std::pair<engine::BuildingId, std::size_t>>
        cancelled; ///< Places in the view's queues.
    MapAnalysis map_analysis;
    std::optional<engine::Advancement> rules_shown_for; ///< `view.rules` lasts until this changes.
};

inline constexpr std::size_t kMaxOrdersPerThink = 50;

/// Each pushes one table, as assets/ai/api.lua describes it. The context must outlive the
/// interpreter.
void push_view(lua_State* lua, ThinkContext& context);
void push_orders(lua_State* lua, ThinkContext& context);
void push_rules(lua_State* lua, const engine::View& view);

/// Adds the view's functions to the table on top of the stack.
void add_queries(lua_State* lua, ThinkContext& context);

} // namespace cohort::game
