#pragma once

#include <memory>

#include "game/online/lobby/lobby_job.hpp"
#include "game/ui/screens/lobby_visit.hpp"
#include "game/ui/screens/screen.hpp"

namespace cohort::game {

struct ScreenContext;

/// The match that a lobby has started. `visit` must outlive the screen, which keeps it up to date.
[[nodiscard]] std::unique_ptr<Screen> make_network_match_screen(ScreenContext& context,
                                                                LobbyJob& lobby, LobbyVisit& visit);

} // namespace cohort::game
