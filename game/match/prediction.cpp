#include "game/match/prediction.hpp"

#include <algorithm>

#include "engine/sim/step.hpp"
#include "engine/state/world.hpp"

namespace cohort::game {

Predictor::Predictor() = default;
Predictor::~Predictor() = default;

void Predictor::begin_turn(const net::Turn& turn) {
    if (turn.ticks == 0) {
        return;
    }
    turn_start_ = static_cast<engine::Tick>(turn.first_tick);
    turn_ticks_ = static_cast<engine::Tick>(turn.ticks);
    stale_ = true;
}

engine::Tick Predictor::expected_at(const WaitingOrders::Order& order) const {
    return std::max(order.due, turn_start_ + turn_ticks_);
}

void Predictor::step_with(std::span<const WaitingOrders::Order> pending, engine::Tick last_tick) {
    std::vector<engine::Command> due;
    for (const WaitingOrders::Order& order : pending) {
        // One that is due beyond the lead goes into the last tick, so that it shows at once.
        if (std::min(expected_at(order), last_tick) == ahead_->tick) {
            due.push_back(order.command);
        }
    }
    ignored_.clear();
    engine::step(*ahead_, due, ignored_);
}

std::shared_ptr<const Forecast> Predictor::forecast(const engine::World& confirmed,
                                                    engine::Seat seat,
                                                    std::span<const WaitingOrders::Order> pending) {
    if (confirmed.units.size() > kMostUnits) {
        ahead_.reset();
        return nullptr;
    }
    const engine::Tick lead = std::min(delay_turns_ * turn_ticks_, kLongestLead);
    const engine::Tick last_tick = confirmed.tick + lead - 1;
    const bool beyond_lead = std::ranges::any_of(
        pending, [&](const auto& order) { return expected_at(order) >= last_tick; });
    if (!ahead_) {
        ahead_ = std::make_unique<engine::World>(confirmed);
    } else if (stale_ || beyond_lead || ahead_->tick != last_tick) {
        *ahead_ = confirmed;
        ++rollbacks_;
    }
    stale_ = false;
    while (ahead_->tick < last_tick) {
        step_with(pending, last_tick);
    }

    auto result = std::make_shared<Forecast>(Forecast{.lead = lead, .rollbacks = rollbacks_});
    for (const engine::Unit& unit : confirmed.units) {
        if (unit.owner == seat && !unit.inside) {
            // One that is foreseen to die stays where it is confirmed to be.
            const engine::World& known = ahead_->units.contains(unit.id) ? *ahead_ : confirmed;
            result->strides.push_back({unit.id, known.position(unit.id), known.position(unit.id)});
        }
    }
    step_with(pending, last_tick);
    for (Forecast::Stride& stride : result->strides) {
        if (ahead_->units.contains(stride.unit)) {
            const engine::Body& body = ahead_->motion[stride.unit];
            stride.to = ahead_->position(stride.unit);
            stride.facing = body.facing;
            stride.walking = body.moving();
            stride.walked = static_cast<float>(body.walked) / engine::Body::kWalkedPerTile;
        }
    }
    return result;
}

} // namespace cohort::game
