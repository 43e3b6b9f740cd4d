#pragma once

#include <functional>
#include <memory>
#include <span>

#include "game/input/preferences.hpp"

union SDL_Event;

namespace cohort::game {

class Art;
class Match;
class Window;
struct Hud;
struct Settings;

/// What the player chose in a frame.
enum class MatchChoice { Stay, Leave, Rematch };

/// Looks over the player's shoulder, and draws its advice among the panels.
using Coach = std::function<MatchChoice(const Hud&)>;

/// How a match is shown.
struct MatchScreenOptions {
    bool overlay = false; ///< The net overlay is open from the start.
    bool rematch = false; ///< The end screen offers a rematch.
    /// What the in-game menu changes. It must outlive the screen. Null: defaults of its own.
    Settings* settings = nullptr;
    Coach coach;
};

/// All that is seen and done during a match: the world, the panels round it and the dialogs.
class MatchScreen {
public:
    /// The window, the art and the match must outlive the screen.
    MatchScreen(Window& window, Art& art, Match& match, const MatchScreenOptions& options = {});
    MatchScreen(const MatchScreen&) = delete;
    MatchScreen& operator=(const MatchScreen&) = delete;
    ~MatchScreen();

    /// Takes the events from `Window::begin_frame`, and draws everything.
    [[nodiscard]] MatchChoice frame(std::span<const SDL_Event> events);

    /// False until there has been a world to draw.
    [[nodiscard]] bool has_world() const;
    /// As the player has left them in the in-game menu.
    [[nodiscard]] const Preferences& preferences() const;

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace cohort::game
