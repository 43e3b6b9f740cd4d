#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "game/match/live_match.hpp"
#include "game/ui/hud/match_ui.hpp"
#include "game/ui/screens/cards/caller_card.hpp"
#include "game/ui/screens/cards/script_question.hpp"

namespace cohort::game {

struct ScreenContext;

/// A live match in the window, from its first frame to its report: what the solo, tutorial and
/// network screens have in common.
class RunningMatch {
public:
    /// What sets one of those apart.
    struct Options {
        PeerOptions peer;
        std::shared_ptr<Transport> transport; ///< Null in solo play.
        DrawTutorial draw_tutorial;
        bool let_in = false; ///< The player comes from the match's lobby.
    };

    RunningMatch(ScreenContext& context, MatchEntry entry, Options options);

    /// `Leave` too when the match has ended by itself.
    [[nodiscard]] MatchChoice frame();
    /// As `Screen::close`: says goodbye, and once that is done sets the context's `last_match`.
    [[nodiscard]] bool close();

    [[nodiscard]] Match& match() { return live_.match(); }
    /// Whether the player has seen the lobby or the world.
    [[nodiscard]] bool let_in() const { return from_lobby_ || ui_.has_world(); }
    [[nodiscard]] const std::optional<Plan>& quick_loaded() const { return ui_.quick_loaded(); }

private:
    void ask_about_callers();

    ScreenContext& context_;
    LiveMatch live_;
    MatchUi ui_;
    CallerCard caller_card_;
    ScriptQuestion script_question_;
    std::uint64_t frames_before_;
    bool from_lobby_;
};

} // namespace cohort::game
