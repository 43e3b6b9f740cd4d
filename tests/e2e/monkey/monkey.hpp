#pragma once

#include "tests/e2e/monkey/dice.hpp"
#include "tests/e2e/monkey/hands.hpp"
#include "tests/e2e/monkey/journal.hpp"
#include "tests/e2e/player/player.hpp"

namespace cohort::test {

/// Works a player's window at random. It aims at whatever the last frame
/// showed. An input is one whole gesture, such as a click, a drag, a chord or a run of text.
class Monkey {
public:
    Monkey(Player& player, Dice& dice, Journal& journal)
        : player_{player}, dice_{dice}, journal_{journal} {}

    /// Gives that many inputs, or fewer if the program ends.
    void play(int inputs);
    /// Looks for a way to the main menu or out of the program, short of closing the window. Throws
    /// if there is none.
    void find_the_way_out();

private:
    // Each queues one input, and says what it was.
    std::string click();
    std::string drag();
    std::string hover();
    std::string turn_wheel();
    std::string press_key();
    std::string hold_or_release();
    std::string write();
    std::string compose();
    std::string change_focus();
    std::string resize();

    /// Moves the mouse to a widget, a unit or anywhere, and says which.
    std::string aim();
    [[nodiscard]] game::Point anywhere();
    [[nodiscard]] std::optional<game::Point> something_in_the_world();
    [[nodiscard]] SDL_Scancode any_key();
    /// Whether this input should keep to the screen. Pure chance would leave a form at once, and
    /// never a large dialog.
    [[nodiscard]] bool stays();
    [[nodiscard]] bool in_script_picker() const;
    /// Runs frames until the game has taken every event.
    void settle();

    Player& player_;
    Dice& dice_;
    Journal& journal_;
    Hands hands_;
    std::string screen_;
    int stay_ = 0; ///< How many more inputs it means to give this screen.
};

} // namespace cohort::test
