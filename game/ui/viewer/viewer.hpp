#pragma once

#include "game/match/replay/replay.hpp"
#include "game/ui/hud/match_ui.hpp"
#include "game/ui/viewer/time_bar.hpp"

namespace cohort::game {

/// The match's own interface, with a replay's controls on it.
class Viewer {
public:
    /// What the player chose in a frame.
    struct Choice {
        bool leave = false;
        std::optional<engine::Seat> take_over; ///< At `tick`.
        engine::Tick tick = 0;
    };

    /// The window, the art and the replay must outlive it.
    Viewer(Window& window, Art& art, Replay& replay, MatchUiOptions options);

    /// Takes the events from `Window::begin_frame`, and draws everything.
    [[nodiscard]] Choice frame(std::span<const SDL_Event> events);

private:
    [[nodiscard]] MatchUiOptions with_controls(MatchUiOptions options);
    void draw_controls(const Hud& hud, bool covered);
    void draw_transport(const Hud& hud, const Replay::State& state);
    void draw_take_over(const Hud& hud);
    void take_keys(const Hud& hud, const Replay::State& state);
    void toggle_pause(const Replay::State& state);

    Replay& replay_;
    TimeBar time_bar_;
    MatchUi match_ui_;
    std::span<const SDL_Event> events_;
    std::optional<engine::Seat> wanted_seat_; ///< While the player chooses one to take over.
    Choice choice_;
};

} // namespace cohort::game
