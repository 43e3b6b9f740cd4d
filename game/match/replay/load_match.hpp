#pragma once

#include "game/records/match_file.hpp"

namespace cohort::game {

/// How a match file is played on from.
struct LoadOptions {
    std::optional<engine::Tick> at;   ///< Its end, unless given.
    std::optional<engine::Seat> seat; ///< That of whoever recorded it, unless given.
    /// The other people keep their seats. Otherwise `normal` bots take them.
    bool hosted = false;
    std::string name; ///< If not empty, for a seat that is taken over from a bot.
};

/// A plan that goes on from the file, with `Plan::resumed` set.
[[nodiscard]] Result<Plan> load_match(const SharedMatchFile& file, const LoadOptions& options = {});

} // namespace cohort::game
