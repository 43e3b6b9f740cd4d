#pragma once

#include <array>
#include <optional>

#include "engine/commands/command.hpp"
#include "game/content/settings/key_bindings.hpp"
#include "game/ui/input/selection.hpp"

namespace cohort::game {

/// One button of the command panel.
struct GridButton {
    /// What pressing it does.
    enum class Press : std::uint8_t {
        Give,     ///< Gives `command` to the selection at once.
        Aim,      ///< Waits for a click on the map, which completes `command`.
        TurnPage, ///< Shows `page`; the page None is the first.
    };

    Press press = Press::Give;
    engine::Command command; ///< Its type and kind; no units or buildings yet.
    engine::BuildPage page = engine::BuildPage::None;
    engine::Refusal refusal = engine::Refusal::None;
    int queued = 0;      ///< How many the selection has waiting, or inside.
    bool active = false; ///< The stance that is in force, or the unit that repeats.
};

using CommandGrid = std::array<std::optional<GridButton>, kGridSlots>;

/// The buttons for a selection. Those that cannot be used yet are there too, with the reason.
[[nodiscard]] CommandGrid command_grid(const engine::View& view, const Selection& selection,
                                       engine::BuildPage page);

} // namespace cohort::game
