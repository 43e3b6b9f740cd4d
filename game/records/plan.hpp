#pragma once

#include <memory>

#include "engine/core/tick.hpp"
#include "engine/rules/setup.hpp"
#include "game/base/errors/result.hpp"
#include "game/bots/script.hpp"
#include "net/wire/bytes.hpp"

namespace cohort::game {

struct ResumePoint;

/// All that decides a starting world. A host sends it to everyone who joins.
struct Plan {
    std::shared_ptr<const engine::Rules> rules;
    engine::MatchSetup setup;
    /// Set for a saved match. Of its set-up only the speed, and who plays each seat, may change.
    std::shared_ptr<const ResumePoint> resumed;
};

/// For a match that is won by score, where nobody has said how long it lasts.
inline constexpr engine::Tick kUsualTimeLimitTicks = 30 * 60 * engine::kTicksPerSecond;

/// The size of map that suits so many seats.
[[nodiscard]] engine::MapSize usual_size(std::size_t seats);

/// Follows the number of seats with the map's size, unless the host has chosen another.
void refit_map(engine::MatchSetup& setup, std::size_t seats_before);

/// What players call the bot in a seat.
[[nodiscard]] std::string bot_name(std::size_t seat_number, const BotScript& script);

/// Adds a seat for a bot, named after it.
engine::SeatSetup& add_bot(engine::MatchSetup& setup, BotScript script);

/// The world's tick before the first turn: `net::Roster::first_tick`.
[[nodiscard]] engine::Tick first_tick(const Plan& plan);

/// The last step before a match: draws what was left to chance.
void settle(Plan& plan);

/// Refuses a plan that the simulation could not run, and says why.
[[nodiscard]] Result<> check(const Plan& plan);

[[nodiscard]] net::Bytes encode(const Plan& plan);
/// The bytes may be hostile. What comes back has passed `check`.
[[nodiscard]] Result<Plan> decode_plan(net::ByteView bytes);

} // namespace cohort::game
