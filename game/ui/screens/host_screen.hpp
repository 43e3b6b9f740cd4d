#pragma once

#include <memory>

#include "game/online/online_options.hpp"
#include "game/records/plan.hpp"
#include "game/ui/screens/screen.hpp"

namespace cohort::game {

struct ScreenContext;

/// Asks for the host's name and any password or server, and then opens the lobby. A new match
/// starts from `plan` and the last one hosted; a saved match is taken as it is. `online` must
/// outlive the screen, which leaves the name in it.
[[nodiscard]] std::unique_ptr<Screen> make_host_screen(ScreenContext& context, Plan plan,
                                                       OnlineOptions& online);

} // namespace cohort::game
