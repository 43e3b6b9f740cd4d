#pragma once

#include "engine/core/seat.hpp"
#include "engine/rules/limits.hpp"
#include "game/content/settings/settings.hpp"
#include "net/lobby/people.hpp"
#include "net/session/roster.hpp"

// One list of keys and their ranges serves both reading and writing a settings file.

namespace cohort::game::settings_fields {

inline constexpr std::size_t kLongestText = 4096;

void list(auto& key, Volumes& volumes) {
    key.percent("master", volumes.master, 0, 100);
    key.percent("effects", volumes.effects, 0, 100);
    key.percent("alerts", volumes.alerts, 0, 100);
    key.percent("ambience", volumes.ambience, 0, 100);
    key.percent("music", volumes.music, 0, 100);
}

void list(auto& key, WindowSettings& window) {
    key.whole("width", window.width, 0, kLargestWindowSide);
    key.whole("height", window.height, 0, kLargestWindowSide);
    key.flag("full_screen", window.full_screen);
    key.percent_or_auto("ui_scale", window.ui_scale, 75, 300);
}

void list(auto& key, Preferences& controls) {
    key.percent("scroll_speed", controls.scroll_speed, 25, 300);
    key.flag("edge_scrolling", controls.edge_scrolling);
    key.flag("confine_cursor", controls.confine_cursor);
    key.flag("wheel_scrolls", controls.wheel_scrolls);
    key.flag("prediction", controls.prediction);
}

void list(auto& key, LastSeat& seat) {
    key.text("bot", seat.bot, kLongestText);
    key.text("civilisation", seat.civilisation, engine::limits::kIdBytes);
    key.whole("colour", seat.colour, 0, engine::kMaxSeats - 1);
    key.whole("team", seat.team, 0, engine::kMaxSeats);
    key.whole("handicap", seat.handicap_percent, engine::limits::kMinHandicapPercent,
              engine::limits::kMaxHandicapPercent);
}

void list(auto& key, LastSetup& setup) {
    namespace limits = engine::limits;
    key.choice("map", setup.map, engine::kMapTypeIds);
    key.choice("size", setup.size, engine::kMapSizeIds);
    key.choice("victory", setup.victory, engine::kVictoryIds);
    key.choice("reveal", setup.reveal, engine::kRevealIds);
    key.text("resources", setup.resources, limits::kIdBytes);
    key.whole("age", setup.age, 1, limits::kAges);
    key.whole("time_limit_seconds", setup.time_limit_seconds, 0, limits::kMatchSeconds);
    key.whole("treaty_seconds", setup.treaty_seconds, 0, limits::kMatchSeconds);
    key.whole("speed", setup.speed_percent, limits::kMinSpeedPercent, limits::kMaxSpeedPercent);
    key.whole("max_units", setup.max_units, 1, limits::kMatchUnits);
    key.tables("seats", setup.seats, engine::kMaxSeats);
}

void list(auto& key, LastLobby& lobby) {
    key.whole("turn_ms", lobby.turn_ms, 0, net::kLongestTurn / std::chrono::milliseconds{1});
    key.whole("delay", lobby.delay, 1, net::kMaxDelay);
    key.whole("kick_after_seconds", lobby.kick_after_seconds, 0,
              net::kLongestKickAfter / std::chrono::seconds{1});
    key.flag("spectators", lobby.spectators);
    key.flag("star", lobby.star);
}

void list(auto& key, Settings& settings) {
    key.text("name", settings.name, net::kMaxNameBytes);
    key.language("language", settings.language);
    key.text("server", settings.server, kLongestText);
    key.flag("listed", settings.listed);
    key.flag("upnp", settings.upnp);
    key.flag("tutorial_done", settings.tutorial_done);
    key.texts("scripts", settings.scripts, kMostScripts, kLongestText);
    key.table("volume", settings.volumes);
    key.table("window", settings.window);
    key.table("controls", settings.controls);
    key.bindings("keys", settings.controls.keys);
    key.table("last_solo", settings.last_solo);
    key.table("last_hosted", settings.last_hosted);
    key.table("last_lobby", settings.last_lobby);
}

} // namespace cohort::game::settings_fields
