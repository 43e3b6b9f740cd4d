#pragma once

#include <memory>
#include <string>

#include "game/match/replay/playback.hpp"
#include "game/ui/screens/screen.hpp"

namespace cohort::game {

struct ScreenContext;

/// The replay viewer, and then the match of a player who takes a seat over as `name`.
[[nodiscard]] std::unique_ptr<Screen> make_viewer_screen(ScreenContext& context, Playback playback,
                                                         std::string name);

} // namespace cohort::game
