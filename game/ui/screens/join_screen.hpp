#pragma once

#include <memory>

#include "game/online/online_options.hpp"
#include "game/ui/screens/screen.hpp"

namespace cohort::game {

struct ScreenContext;

/// The join form, to which a player who is not let in comes back. `online` and `joining` must
/// outlive the screen, which leaves in them what was typed.
[[nodiscard]] std::unique_ptr<Screen> make_join_screen(ScreenContext& context,
                                                       OnlineOptions& online, Joining& joining);

} // namespace cohort::game
