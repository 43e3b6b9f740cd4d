#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/commands/command.hpp"
#include "game/bots/script.hpp"

namespace cohort::engine {
struct View;
}

namespace cohort::game {

/// How often a bot thinks. A prime, so that it is out of step with turns and its orders wait no
/// longer than a person's do.
inline constexpr engine::Tick kThinkTicks = 11;

/// A script at one seat. It may be started at any point of a match.
class Bot {
public:
    Bot(BotScript script, std::uint64_t seed);
    ~Bot();
    Bot(const Bot&) = delete;
    Bot& operator=(const Bot&) = delete;

    /// The view's events are those since the last call. An error names the script's file and
    /// line, and is the end of this bot.
    [[nodiscard]] Result<std::vector<engine::Command>> think(const engine::View& view);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace cohort::game
