#include "game/bots/bot.hpp"

namespace cohort::game {

struct Bot::State {};

Bot::Bot(BotScript /*script*/, std::uint64_t /*seed*/) {}
Bot::~Bot() = default;

Result<std::vector<engine::Command>> Bot::think(const engine::View& /*view*/) {
    return fail("scripts cannot be run yet");
}

} // namespace cohort::game
