#pragma once

#include <functional>
#include <memory>

#include "game/online/lobby/lobby_job.hpp"
#include "game/ui/screens/lobby_visit.hpp"
#include "game/ui/screens/screen.hpp"

namespace cohort::game {

struct ScreenContext;

/// Which lobby a screen shows, and who hears how that went.
struct LobbyScreenOptions {
    /// Hosts one, or goes looking for one. It is called when the screen starts.
    std::function<Result<std::unique_ptr<LobbyJob>>()> open;
    bool hosting = false;
    bool remembers_setup = false; ///< For the next lobby, since no flag or save has shaped it.
    std::function<void(const LobbyVisit&)> on_close;
};

/// Connecting, the lobby, and from there its match and rematches. A player who does not get in, or
/// is put out, is told why.
[[nodiscard]] std::unique_ptr<Screen> make_lobby_screen(ScreenContext& context,
                                                        LobbyScreenOptions options);

} // namespace cohort::game
