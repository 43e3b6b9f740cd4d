#pragma once

#include "game/ui/hud/common/hud_probe.hpp"

namespace cohort::game {

class ManualClock;
class WindowProbe;

/// The hooks by which a test in this process works the program. A player's run has none.
struct Probes {
    WindowProbe* window = nullptr;
    HudProbe hud;
    ManualClock* clock = nullptr; ///< For solo matches in the window.
};

} // namespace cohort::game
