#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "engine/core/seat.hpp"
#include "game/ui/hud/common/hud_probe.hpp"
#include "game/ui/hud/common/match_choice.hpp"

union SDL_Event;

namespace cohort::game {

class Art;
class Match;
class Window;
struct Hud;
struct Plan;
struct Settings;

/// Follows what the player does, and draws the tutorial's card among the panels.
using DrawTutorial = std::function<MatchChoice(const Hud&)>;

/// How a match is shown.
struct MatchUiOptions {
    bool overlay = false; ///< The net overlay is open from the start.
    bool rematch = false; ///< The end screen offers a rematch.
    /// What the in-game menu changes. It must outlive the `MatchUi`. Null: defaults of its own.
    Settings* settings = nullptr;
    /// Whose town the camera starts on, if not the viewer's own.
    std::optional<engine::Seat> opening_seat;
    DrawTutorial draw_tutorial;
    /// Is drawn after the match's own panels. `covered`: a dialog is open.
    std::function<void(const Hud& hud, bool covered)> more_panels;
    HudProbe probe;
};

/// All that is seen and done during a match: the world, the panels round it and the dialogs.
class MatchUi {
public:
    /// The window, the art and the match must outlive the `MatchUi`.
    MatchUi(Window& window, Art& art, Match& match, const MatchUiOptions& options = {});
    MatchUi(const MatchUi&) = delete;
    MatchUi& operator=(const MatchUi&) = delete;
    ~MatchUi();

    /// Takes the events from `Window::begin_frame`, and draws everything.
    [[nodiscard]] MatchChoice frame(std::span<const SDL_Event> events);

    /// Opens the end screen at its graphs, whether or not the match is over.
    void show_graphs();
    /// With `MatchChoice::Rematch`: the quick save, if that is what the player wants to play.
    [[nodiscard]] const std::optional<Plan>& quick_loaded() const;

    /// False until there has been a world to draw.
    [[nodiscard]] bool has_world() const;

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace cohort::game
