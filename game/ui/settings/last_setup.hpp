#pragma once

#include "game/content/settings/settings.hpp"
#include "game/records/plan.hpp"
#include "net/session/roster.hpp"

// Between a match's set-up and what the settings remember of it.

namespace cohort::game {

/// The first seat, the bots and the options. Other people and the seed are not remembered.
[[nodiscard]] LastSetup remember_setup(const Plan& plan);
[[nodiscard]] LastLobby remember_lobby(const net::MatchOptions& options);

/// `usual`, set up as last time. A civilisation that the rules no longer have is left to chance,
/// and a script that is no longer among `scripts`, or cannot be read, gives way to a normal bot.
[[nodiscard]] Plan recall_setup(Plan usual, const LastSetup& last,
                                const std::vector<std::string>& scripts);
[[nodiscard]] net::MatchOptions recall_lobby(const LastLobby& last);

/// Puts a script first among those that are offered. Seats know a script by its file's name, so
/// it replaces any other of that name.
void remember_script(std::vector<std::string>& scripts, const std::string& path);

} // namespace cohort::game
