#pragma once

#include <string>

#include "engine/rules/ids.hpp"

namespace cohort::engine {
struct Rules;
}

namespace cohort::game {

/// "Random" for an empty id.
[[nodiscard]] std::string civilisation_name(const engine::Rules& rules, engine::CivilisationId id);

/// Its bonuses and what it alone can train and research, down the present panel or tooltip.
void draw_civilisation_card(const engine::Rules& rules, engine::CivilisationId id);

} // namespace cohort::game
