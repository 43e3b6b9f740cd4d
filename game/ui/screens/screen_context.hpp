#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "game/content/settings/settings.hpp"
#include "game/match/frame.hpp"
#include "game/match/peer_options.hpp"
#include "game/match/report.hpp"
#include "game/ui/hud/common/hud_probe.hpp"
#include "game/ui/screens/backdrop.hpp"

union SDL_Event;

namespace cohort::game {

class Art;
class ManualClock;
class Window;

/// How the last match or replay went for this player.
struct LastMatch {
    std::optional<Finish> finish;
    Report report;
};

/// What all screens share. It outlives them.
struct ScreenContext {
    Window& window;
    Art& art;
    Settings& settings; ///< The loop puts a change into effect, and saves it.

    // From the command line.
    PeerOptions peer_options;
    bool overlay = false; ///< Each match begins with the net overlay open.
    /// A script may have given the command, and nobody has touched a key or the mouse since.
    bool unattended = false;

    // From a test.
    HudProbe hud_probe;
    ManualClock* manual_clock = nullptr;

    // From the loop.
    std::span<const SDL_Event> events; ///< The input of the present frame.
    /// What was wrong with the settings' file when it was read or last written, until it is shown.
    std::vector<std::string> settings_problems;

    // From the screens.
    Backdrop backdrop;
    std::optional<LastMatch> last_match;
};

} // namespace cohort::game
