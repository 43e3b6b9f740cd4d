#pragma once

#include <string>
#include <string_view>

#include "game/ui/input/commander.hpp"

namespace cohort::game {

[[nodiscard]] const char* name_of(const engine::Named& thing);
[[nodiscard]] const char* name_of(engine::Resource resource);
[[nodiscard]] std::string_view glyph_of(engine::Resource resource);

/// How a button that is not a unit, building or technology presents itself.
struct OrderWords {
    std::string_view glyph;
    std::string title;
    std::string text;
};

[[nodiscard]] OrderWords order_words(const engine::View& view, const GridButton& button);

/// What a command would take from the stock.
[[nodiscard]] engine::Resources price_of(const engine::View& view, const engine::Command& command);

/// Why a command cannot be given, in one sentence that says what is missing.
[[nodiscard]] std::string refusal_text(const engine::View& view, const RefusedCommand& refused);

/// What one of the team's units is busy with.
[[nodiscard]] std::string occupation_text(const engine::View& view, const engine::UnitView& unit);

} // namespace cohort::game
