#pragma once

#include <optional>
#include <span>

#include "tests/e2e/monkey/dice.hpp"
#include "tests/e2e/player/player.hpp"

namespace cohort::test {

/// The window that the monkey is given, and whoever else is in its match.
struct Scene {
    /// Opens the window, in a language and at a size that the dice choose.
    Player& open(const Arguments& arguments);

    Dice& dice;
    Launch launch{};
    std::optional<Game> other{};
    std::optional<Player> player{};
};

/// A place where a round begins. From there the monkey goes where it will.
struct Start {
    std::string_view screen; ///< As `screen_of` names it.
    void (*go_there)(Scene&);
};

[[nodiscard]] std::span<const Start> monkey_starts();

} // namespace cohort::test
