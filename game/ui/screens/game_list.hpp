#pragma once

#include "game/online/lobby/game_browser.hpp"

namespace cohort::game {

/// A click on a game in the list.
struct GamePick {
    FoundGame game;
    bool twice = false;
};

/// Lights the game whose invite is `chosen`. With no games it shows `when_empty`.
[[nodiscard]] std::optional<GamePick> draw_game_list(std::span<const FoundGame> games,
                                                     std::string_view chosen,
                                                     std::string_view when_empty);

} // namespace cohort::game
