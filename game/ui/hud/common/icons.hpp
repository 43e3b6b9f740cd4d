#pragma once

#include "game/ui/hud/common/hud.hpp"
#include "game/ui/widgets/icon_button.hpp"

// The face of an icon button at `rect` for each sort of thing. A glyph stands in for a portrait
// that was not baked.

namespace cohort::game {

inline constexpr Pixel kTechnologyGround = 0xFF35507A;

[[nodiscard]] ui::IconButton picture_of(const Hud& hud, Rect rect, engine::UnitKindId kind,
                                        engine::Seat owner);
[[nodiscard]] ui::IconButton picture_of(const Hud& hud, Rect rect, engine::BuildingKindId kind,
                                        engine::Seat owner);
[[nodiscard]] ui::IconButton picture_of(const Hud& hud, Rect rect, engine::DepositKindId kind);

/// For the unit, building or technology that a command would buy.
[[nodiscard]] ui::IconButton picture_of(const Hud& hud, Rect rect, const engine::Command& purchase);

/// The command that put a job in a queue.
[[nodiscard]] engine::Command purchase_of(const engine::Job& job);

[[nodiscard]] constexpr bool is_purchase(const engine::Command& command) {
    return command.unit_kind || command.building_kind || command.technology;
}

/// A button that does what a key does, and says which. Returns whether it was clicked.
bool key_button(const Hud& hud, Rect rect, KeyAction action, const ui::IconButton& face);

/// Sets the button's bar, from green to red.
void show_health(ui::IconButton& button, std::int32_t hp, std::int32_t max_hp);

} // namespace cohort::game
