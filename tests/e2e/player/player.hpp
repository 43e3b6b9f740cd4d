#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <SDL_keycode.h>
#include <SDL_mouse.h>

#include "game/platform/window.hpp"
#include "game/platform/window_probe.hpp"
#include "game/render/drawing/camera.hpp"
#include "game/ui/hud/common/hud.hpp"
#include "tests/e2e/support/game.hpp"

namespace cohort::test {

/// Somebody at the whole program's real window, which runs in this process on SDL's dummy driver.
/// Input goes through SDL's event queue. The program stands still between calls, and a solo match
/// moves only with the frames, so a test goes the same way on any machine. One plays at a time.
///
///     Player ann{{"--local"}};
///     ann.press("Single player");
///     ann.press("Start");
///     ann.await_match();
///     ann.tap(SDL_SCANCODE_H);
///     ann.press("villager");
///     ann.until([&] { return ann.view().me.population == 5; });
///
/// Whatever cannot be done throws, with all the text on screen, which fails the test.
class Player {
public:
    using Seconds = std::chrono::duration<double>;

    /// A label that the mouse can reach without scrolling.
    struct Target {
        std::string_view label; ///< Good until the next frame.
        game::Rect place;
        bool widget = false; ///< On a button, or the `id` of something else that takes clicks.
    };

    /// Starts `cohort ARGUMENTS` in English, unless the launch's environment or a flag says
    /// otherwise, and runs its first frames. Networked commands need `--local`.
    explicit Player(const Arguments& arguments, const Launch& launch = {});
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player();

    // Time. That of a solo match costs only its simulation; a networked one takes real time.
    /// Runs that many frames that take input.
    void frames(int count = 2);
    void wait(Seconds time);
    /// Runs frames, a quarter of a second of a solo match apart, until the condition holds.
    void until(const std::function<bool()>& condition, Seconds patience = kPatience);
    void await(std::string_view label);
    void await_match();
    /// From the main menu. It waits until every file is listed, and so one is chosen.
    void open_browser();

    // Widgets. A label is the whole text as shown, or the `id` of a field, list or slider, or for
    // an icon button its glyph or the id of the unit, building or technology on it. Of several
    // alike, buttons come first, then the order of drawing. What a dialog covers does not count.
    /// Waits a little for the label, scrolls it into sight and says where it is.
    [[nodiscard]] game::Rect find(std::string_view label, int which = 0);
    void press(std::string_view label, int which = 0) { click(find(label, which).centre()); }
    void hover(std::string_view label, int which = 0) { move_to(find(label, which).centre()); }
    /// Replaces what a text field holds.
    void fill(std::string_view id, std::string_view text);
    /// Whether any text on screen holds `part`.
    [[nodiscard]] bool sees(std::string_view part) const;
    [[nodiscard]] std::vector<std::string> texts() const;
    [[nodiscard]] std::vector<Target> targets() const;
    /// The ids of the panels and dialogs on screen that take the mouse, from back to front.
    [[nodiscard]] std::vector<std::string_view> panels() const;
    /// Text that ends in an ellipsis or leaves its panel, and panels that leave the window.
    [[nodiscard]] std::vector<std::string> clipped() const;

    // Devices.
    void move_to(game::Point point);
    void click(game::Point point, std::uint8_t button = SDL_BUTTON_LEFT);
    void right_click(game::Point point) { click(point, SDL_BUTTON_RIGHT); }
    void double_click(game::Point point);
    void drag(game::Point from, game::Point to, std::uint8_t button = SDL_BUTTON_LEFT);
    void set_button(std::uint8_t button, bool down, std::uint8_t clicks = 1);
    void wheel(float right, float up);
    /// Shift, Ctrl and Alt count for whatever is done while they are down.
    void set_key(SDL_Scancode key, bool down);
    void tap(SDL_Scancode key);
    void tap(SDL_Scancode held, SDL_Scancode key);
    void write(std::string_view text);
    void resize(int width, int height);

    // The match, as of the last frame.
    [[nodiscard]] bool in_match() const;
    [[nodiscard]] const game::Hud& hud() const;
    [[nodiscard]] const engine::View& view() const { return hud().view; }
    [[nodiscard]] const game::Selection& selection() const { return hud().commander.selection(); }
    [[nodiscard]] game::Point at(engine::Tile tile) const;
    [[nodiscard]] game::Point at(int x, int y) const { return at(engine::Tile{x, y}); }
    /// Its chest.
    [[nodiscard]] game::Point at(const engine::UnitView& unit) const;
    /// The seat's own, of the kind with that id.
    [[nodiscard]] std::vector<engine::UnitView> units(std::string_view kind) const;
    [[nodiscard]] std::vector<engine::BuildingView> buildings(std::string_view kind) const;

    // The program.
    [[nodiscard]] game::Window& window() const;
    [[nodiscard]] const Home& home() const;
    /// Runs one more frame, and colours it in.
    [[nodiscard]] game::Image picture();
    /// Goes on with such frames, while a solo match stands still, until one has no stand-in.
    [[nodiscard]] game::Image finished_picture();
    /// Those of the last frame. It has none for the ground unless it was coloured in.
    [[nodiscard]] game::StandIns stand_ins() const;
    /// Saves a finished picture as NAME.png in the folder $COHORT_SHOTS. Does nothing if that is
    /// not set.
    void screenshot(std::string_view name);
    [[nodiscard]] bool running() const;
    /// Closes the window if it is still open. Returns the exit status.
    int quit();

private:
    class Probe;
    std::unique_ptr<Probe> probe_;
    game::Point mouse_;
    std::uint16_t modifiers_ = KMOD_NONE;
};

} // namespace cohort::test
