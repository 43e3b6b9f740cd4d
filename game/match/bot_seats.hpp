#pragma once

#include <memory>
#include <optional>
#include <span>

#include "engine/state/events.hpp"
#include "game/bots/bot.hpp"
#include "game/match/frame.hpp"
#include "game/match/script_consent.hpp"
#include "net/session/seats.hpp"

namespace cohort::engine {
struct World;
}

namespace cohort::game {

/// The bots that run in this process: opponents, caretakers, and perhaps one at the local seat.
/// A script that came with a file or from another player gets no further than here without consent.
class BotSeats {
public:
    /// What the bots made of one tick.
    struct Thoughts {
        std::vector<engine::Command> commands;
        std::vector<Notice> faults; ///< Of scripts that have just been stopped.
    };

    BotSeats(std::optional<BotScript> local_bot, std::shared_ptr<ScriptConsent> consent)
        : local_bot_{std::move(local_bot)}, consent_{std::move(consent)} {}

    /// Starts a bot at each seat that has become this process's to drive, and ends the others.
    /// Tells of each script that a level stands in for.
    [[nodiscard]] std::vector<Notice> assign(const engine::World& world, net::SeatSet driven,
                                             engine::Seat local);
    /// Call it after every tick. Each bot thinks once in `kThinkTicks`, on a tick of its own.
    [[nodiscard]] Thoughts think(const engine::World& world, std::span<const engine::Event> events);

private:
    struct SeatBot {
        std::unique_ptr<Bot> bot; ///< Null if the seat needs none, or its script has failed.
        std::shared_ptr<const BotScript> withheld; ///< `bot` stands in for it.
        engine::Events unread;
        bool driven = false;
    };

    [[nodiscard]] std::optional<BotScript> script_for(const engine::World& world, engine::Seat seat,
                                                      engine::Seat local) const;

    std::optional<BotScript> local_bot_;
    std::shared_ptr<ScriptConsent> consent_;
    engine::PerSeat<SeatBot> seats_;
};

} // namespace cohort::game
