#pragma once

#include <optional>
#include <string>

#include "game/base/errors/result.hpp"

namespace cohort::game {

/// How a player's stay in one lobby, and in the matches that start from it, has gone so far.
struct LobbyVisit {
    bool let_in = false;           ///< To the lobby, or to a match under way.
    std::optional<Error> failure;  ///< Why they did not get in, or were put out of the lobby.
    bool password_refused = false; ///< The failure is a missing or wrong password.
    bool wants_rematch = false;    ///< At the end of the last match.
    std::string key_warning;       ///< Until it has been read, in the lobby or the match.
};

} // namespace cohort::game
