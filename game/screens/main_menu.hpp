#pragma once

namespace cohort::game {

enum class MenuChoice { Stay, SinglePlayer, Host, Join, Rejoin, Lab, Quit };

/// The first screen. `can_rejoin` is whether a running match still has this player's seat.
[[nodiscard]] MenuChoice draw_main_menu(bool can_rejoin);

} // namespace cohort::game
