#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/rules/setup.hpp"
#include "game/content/settings/preferences.hpp"

namespace cohort::game {

inline constexpr int kLargestWindowSide = 16384;
inline constexpr std::size_t kMostScripts = 8;

/// Each from 0 to 1. The others are multiplied by `master`.
struct Volumes {
    float master = 0.8F;
    float effects = 1; ///< Orders, work and combat.
    float alerts = 1;
    float ambience = 0.7F;
    float music = 0.5F;

    friend bool operator==(const Volumes&, const Volumes&) = default;
};

struct WindowSettings {
    int width = 0; ///< When it is not full screen. Zero suits the display.
    int height = 0;
    bool full_screen = false;
    float ui_scale = 0; ///< Zero follows the window's size.

    friend bool operator==(const WindowSettings&, const WindowSettings&) = default;
};

/// A seat of a `LastSetup`.
struct LastSeat {
    std::string bot;          ///< A level, or a script's file name. Empty for the player's own.
    std::string civilisation; ///< Its id. Empty is random.
    int colour = 0;
    int team = 0;
    int handicap_percent = 100;

    friend bool operator==(const LastSeat&, const LastSeat&) = default;
};

/// A match as it was last set up. It names things by id, since the rules may change meanwhile.
struct LastSetup {
    std::vector<LastSeat> seats; ///< The player's, then the bots'.
    engine::MapType map = engine::MapType::Plains;
    engine::MapSize size = engine::MapSize::Small;
    engine::Victory victory = engine::Victory::Conquest;
    engine::Reveal reveal = engine::Reveal::Normal;
    std::string resources;
    int age = 1;
    int time_limit_seconds = 0;
    int treaty_seconds = 0;
    int speed_percent = 100;
    int max_units = engine::kDefaultMaxUnits;

    friend bool operator==(const LastSetup&, const LastSetup&) = default;
};

/// What a host last chose about the network.
struct LastLobby {
    int turn_ms = 0; ///< Zero: the pace adapts.
    int delay = 2;
    int kick_after_seconds = 10;
    bool spectators = true;
    bool star = false;

    friend bool operator==(const LastLobby&, const LastLobby&) = default;
};

/// All that the game remembers of a player. Change it in place: the window's loop notices, puts the
/// change into effect and saves it.
struct Settings {
    std::string name;
    std::string language; ///< Such as "ja". Empty follows the locale.
    std::string server;   ///< HOST[:PORT] of a `cohort serve`. Empty: none.
    bool listed = false;  ///< Whether a lobby that is hosted there is in its public list.
    bool upnp = true;     ///< Whether the router may be asked for a port.
    bool tutorial_done = false;
    std::vector<std::string> scripts; ///< Paths of the player's own bots, the last chosen first.
    Volumes volumes;
    WindowSettings window;
    Preferences controls;
    std::optional<LastSetup> last_solo;
    std::optional<LastSetup> last_hosted;
    LastLobby last_lobby;

    friend bool operator==(const Settings&, const Settings&) = default;
};

} // namespace cohort::game
