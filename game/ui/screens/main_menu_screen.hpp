#pragma once

#include <string>

namespace cohort::game {

enum class MenuChoice {
    Stay,
    SinglePlayer,
    Tutorial,
    Host,
    Join,
    Rejoin,
    Continue,
    Browse,
    Lab,
    Settings,
    Quit,
};

/// What the main menu offers beyond its usual entries.
struct MenuOffers {
    bool rejoin = false;    ///< A running match still has this player's seat.
    std::string unfinished; ///< A few words on the match that Continue would take up, if any.
    bool newcomer = false;  ///< The tutorial is pointed out.
};

/// The first screen.
[[nodiscard]] MenuChoice draw_main_menu(const MenuOffers& offers);

} // namespace cohort::game
