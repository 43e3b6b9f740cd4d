#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "engine/state/events.hpp"
#include "engine/state/world.hpp"
#include "game/bots/bot.hpp"

namespace cohort::game {

/// A 1v1 on a generated map under the shipped rules, with civilisations drawn from the seed.
[[nodiscard]] engine::MatchSetup duel_setup(std::uint64_t seed,
                                            engine::MapType map = engine::MapType::Plains);

/// Bots playing straight against the engine, with no session or thread. Their commands take the
/// wire's form and a solo match's delay.
class BotMatch {
public:
    /// What is measured of a seat.
    struct Record {
        std::string fault; ///< Why its script was stopped.
        std::int64_t worker_samples = 0;
        std::int64_t idle_worker_samples = 0;
        std::int32_t most_orders_in_a_minute = 0;
        std::vector<engine::Tick> ages_reached;
        engine::Tick first_struck = 0; ///< When it first hurt another seat in that seat's own town.

        [[nodiscard]] double idle_percent() const {
            return 100.0 * static_cast<double>(idle_worker_samples) /
                   static_cast<double>(std::max<std::int64_t>(worker_samples, 1));
        }
    };

    explicit BotMatch(engine::World start) : world{std::move(start)} {}
    /// Seat 1 gets the first script.
    BotMatch(const engine::MatchSetup& setup, const std::vector<BotScript>& scripts);

    /// Starts a script afresh at a seat, in place of any other.
    void seat(engine::Seat seat, BotScript script);
    /// Stops early if the match ends.
    void run_seconds(std::int32_t seconds);
    [[nodiscard]] bool won(engine::Seat seat) const {
        return world.course.outcome.winners.contains(seat);
    }

    engine::World world;
    engine::PerSeat<Record> records;

private:
    struct Post {
        std::unique_ptr<Bot> bot;
        engine::Events unread;
        std::deque<engine::Tick> recent_orders;
    };

    void run_tick();
    void note(const engine::Event& event);
    void think(engine::Seat seat);

    engine::PerSeat<Post> posts_;
    std::deque<engine::Command> on_the_way_;
    engine::Events events_;
};

} // namespace cohort::game
