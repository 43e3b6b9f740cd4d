#pragma once

#include <string>

#include "game/base/text/text.hpp"
#include "net/lobby/callers.hpp"

namespace cohort::game {

/// What a player's game says to the other players when its gate has had a wrong password. It
/// travels as chat, in English, and each reader translates it.
inline constexpr const char* kWrongPasswordCall =
    tr_noop("Someone tried to watch with a wrong password.");

/// A caller's name in quotes, since nothing vouches for it.
[[nodiscard]] std::string caller_name(const net::lobby::Caller& caller);

/// A whole sentence.
[[nodiscard]] std::string put_in_words(const net::lobby::GateNews& news);

} // namespace cohort::game
