#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/ui/hud/common/hud.hpp"

namespace cohort::game {

/// One number about a kind, such as its attack.
struct StatLine {
    std::string_view glyph;
    std::string value;
    std::string meaning;
};

/// Attack, armour, range and whatever else applies to something with these stats.
[[nodiscard]] std::vector<StatLine> figures_of(const engine::Rules& rules,
                                               const engine::Stats& stats);

/// The classes that `stats` has extra attack against, such as "Cavalry +15"; or nothing.
[[nodiscard]] std::string bonuses_text(const engine::Rules& rules, const engine::Stats& stats);

/// The unit kinds that have extra attack against `kind`; or nothing.
[[nodiscard]] std::string threats_text(const engine::Rules& rules, const engine::EntityKind& kind);

/// Fills the open tooltip: what the button does, its price, its numbers, and what is missing.
void explain(const Hud& hud, const GridButton& button, std::string_view key = {});

/// Writes a unit's figures, whom it hurts most and who hurts it most, into the open tooltip.
void explain_match_ups(const Hud& hud, const engine::UnitKind& kind, const engine::Stats& stats);

} // namespace cohort::game
