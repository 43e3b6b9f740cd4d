#pragma once

#include <optional>
#include <span>

#include "engine/world/events.hpp"
#include "game/bots/bot.hpp"
#include "game/match/frame.hpp"
#include "net/lockstep/seats.hpp"

namespace cohort::engine {
struct World;
}

namespace cohort::game {

/// The bots that run in this process: opponents, caretakers, and perhaps one at the local seat.
class BotSeats {
public:
    /// What the bots made of one tick.
    struct Thoughts {
        std::vector<engine::Command> commands;
        std::vector<Notice> faults; ///< Of scripts that have just been stopped.
    };

    explicit BotSeats(std::optional<BotScript> local_bot) : local_bot_{std::move(local_bot)} {}

    /// Starts a bot at each seat that has become this process's to drive, and ends the others.
    void assign(const engine::World& world, net::SeatSet driven, engine::Seat local);
    /// Call it after every tick. Each bot thinks once in `kThinkTicks`, on a tick of its own.
    [[nodiscard]] Thoughts think(const engine::World& world, std::span<const engine::Event> events);

private:
    struct Post {
        std::unique_ptr<Bot> bot; ///< Null if the seat needs none, or its script has failed.
        engine::Events unread;
        bool driven = false;
    };

    [[nodiscard]] std::optional<BotScript> script_for(const engine::World& world, engine::Seat seat,
                                                      engine::Seat local) const;

    std::optional<BotScript> local_bot_;
    engine::PerSeat<Post> posts_;
};

} // namespace cohort::game
