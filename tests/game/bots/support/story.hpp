#pragma once

#include <string>

#include "tests/game/bots/support/bot_match.hpp"

// What a benchmark prints of a match between bots.

namespace cohort::game {

[[nodiscard]] constexpr double minutes_of(engine::Tick ticks) {
    return ticks / (60.0 * engine::kTicksPerSecond);
}

/// One line on a seat's town as it stands: buildings are marked #, and gatherers @.
void tell_story(const engine::World& world, engine::Seat seat);
/// One line on how a seat has played.
void tell_record(const BotMatch& match, engine::Seat seat, const std::string& who);

} // namespace cohort::game
