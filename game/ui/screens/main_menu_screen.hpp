#pragma once

#include <memory>

#include "game/online/online_options.hpp"
#include "game/records/plan.hpp"
#include "game/ui/screens/screen.hpp"

namespace cohort::game {

struct ScreenContext;

/// `usual` is what set-up starts from the first time: the player's seat, and an opponent.
[[nodiscard]] std::unique_ptr<Screen> make_main_menu_screen(ScreenContext& context, Plan usual,
                                                            OnlineOptions online);

} // namespace cohort::game
