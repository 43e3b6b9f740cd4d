#pragma once

#include <memory>
#include <span>

#include "engine/commands/command.hpp"
#include "game/match/prediction_smoothing.hpp"
#include "game/match/waiting_orders.hpp"
#include "net/session/events.hpp"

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

    /// When a command that is given during the present turn should be applied.
    [[nodiscard]] engine::Tick due_tick() const { return turn_start_ + delay_turns_ * turn_ticks_; }
    void begin_turn(const net::Turn& turn);
    void set_delay(std::int32_t turns) { delay_turns_ = turns; }
    /// The confirmed world or the pending commands have changed, or the copy has been left behind.
    void invalidate() { stale_ = true; }

    /// Where the units of `seat` will be once all that it has ordered has been applied. Call it
    /// after each confirmed tick and each new command. Null in a match that is too large.
    [[nodiscard]] std::shared_ptr<const Forecast>
    forecast(const engine::World& confirmed, engine::Seat seat,
             std::span<const WaitingOrders::Order> pending);

private:
    /// One that has missed its turn is expected in the next.
    [[nodiscard]] engine::Tick expected_at(const WaitingOrders::Order& order) const;
    void step_with(std::span<const WaitingOrders::Order> pending, engine::Tick last_tick);

    std::unique_ptr<engine::World> ahead_;
    engine::Events ignored_;
    engine::Tick turn_start_ = 0;
    engine::Tick turn_ticks_ = 1;
    std::int32_t delay_turns_ = 2;
    std::uint64_t rollbacks_ = 0;
    bool stale_ = true;
};

} // namespace cohort::game
