#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tests/game/bots/support/bot_match.hpp"

namespace cohort::game {

/// A series of matches between two bots. Each seed is played on one of the maps, in turn.
struct Pairing {
    std::array<BotScript, 2> bots;
    std::shared_ptr<const engine::Rules> rules;
    std::vector<engine::MapType> maps;
    std::int32_t first_seed = 1;
    std::int32_t last_seed = 5;
    std::int32_t minutes = 45; ///< A match that lasts longer is cut off, and nobody wins it.
    std::int32_t team_size = 1;
    engine::Victory victory = engine::Victory::Conquest;
    /// Plays each seed again with the bots, or if they are the same the civilisations, swapped.
    bool swap = true;
    bool story = false;
};

struct Standings {
    struct Entrant {
        std::int32_t wins = 0;
        std::int32_t played = 0;
        double most_idle_percent = 0;
        std::int32_t most_orders_in_a_minute = 0;
        double earliest_strike_minute = 0; ///< Zero if it never struck a town.
    };

    std::int32_t matches = 0;
    std::int32_t ended = 0;
    std::int32_t faults = 0; ///< Scripts that were stopped, and matches over the unit limit.
    std::array<Entrant, 2> bots;
    std::array<Entrant, 2> sides; ///< That of seat 1, and that of seat 2.
    std::map<std::string, Entrant> civilisations;
    std::vector<double> minutes; ///< Of each match, the shortest first.
    double processor_seconds = 0;

    [[nodiscard]] double processor_seconds_for_30_minutes() const;
};

/// Prints each result as it comes, and then the standings.
Standings play(const Pairing& pairing);

} // namespace cohort::game
