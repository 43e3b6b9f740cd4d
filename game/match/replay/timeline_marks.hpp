#pragma once

#include "engine/core/vec.hpp"
#include "game/records/match_file.hpp"

namespace cohort::game {

/// Something that a replay's timeline shows.
struct TimelineMark {
    enum class Kind : std::uint8_t { Battle, Absence, Age, Kick, Fall, Wonder };

    Kind kind{};
    engine::Tick tick = 0;
    engine::Tick until = 0;            ///< The end of a battle or an absence; else `tick`.
    engine::Seat seat;                 ///< Nature for those two.
    std::string text;                  ///< A sentence. It may hold players' names.
    std::optional<engine::Tile> place; ///< Of a battle.
};

/// In order of time.
[[nodiscard]] std::vector<TimelineMark> find_marks(const MatchFile& file);

} // namespace cohort::game
