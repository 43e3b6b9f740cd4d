#pragma once

#include <memory>
#include <vector>

#include "engine/commands/command.hpp"
#include "game/match/forecast.hpp"
#include "net/lockstep/events.hpp"

namespace cohort::engine {
struct World;
}

namespace cohort::game {

/// Runs a throwaway copy of the confirmed world ahead, with the player's pending commands.
class Predictor {
public:
    /// Beyond this many units, prediction would cost more than it is worth.
    static constexpr std::size_t kMostUnits = 2'000;
    /// Further ahead than this, a guess is mostly wrong.
    static constexpr engine::Tick kLongestLead = 20;

    Predictor();
    ~Predictor();
    Predictor(const Predictor&) = delete;
    Predictor& operator=(const Predictor&) = delete;

    /// A command that the session has taken during the present turn.
    void add(net::CommandNumber number, engine::Command command);
    /// A confirmed turn begins, and the commands of `seat` in it are no longer pending.
    void begin_turn(const net::Turn& turn, net::Seat seat);
    void set_delay(std::int32_t turns) { delay_turns_ = turns; }
    /// The confirmed world was replaced, or the copy has been left behind.
    void invalidate() { stale_ = true; }
    void drop_pending();

    /// Where the units of `seat` will be once all that it has ordered has been applied. Call it
    /// after each confirmed tick and each new command. Null in a match that is too large.
    [[nodiscard]] std::shared_ptr<const Forecast> forecast(const engine::World& confirmed,
                                                           engine::Seat seat);

private:
    struct Pending {
        net::CommandNumber number = 0;
        engine::Tick due = 0; ///< When it is expected to be applied.
        engine::Command command;
    };

    void step_with_pending(engine::Tick last_tick);

    std::unique_ptr<engine::World> ahead_;
    std::vector<Pending> pending_;
    engine::Events ignored_;
    engine::Tick turn_start_ = 0;
    engine::Tick turn_ticks_ = 1;
    std::int32_t delay_turns_ = 2;
    std::uint64_t rollbacks_ = 0;
    bool stale_ = true;
};

} // namespace cohort::game
