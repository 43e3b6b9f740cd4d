#include "game/match/presenter.hpp"

#include "engine/state/world.hpp"
#include "engine/view/view.hpp"
#include "engine/view/waiting_orders.hpp"
#include "game/records/graph_samples.hpp"

namespace cohort::game {
namespace {

constexpr engine::Tick kSampleTicks = 10 * engine::kTicksPerSecond;
/// What happened longer ago than this, in ticks that were never shown, is no longer news.
constexpr engine::Tick kNewsTicks = engine::kTicksPerSecond;
/// A tick that has been on show for this many times its length means a stall or a pause.
constexpr int kStandstillTicks = 2;

} // namespace

void Presenter::record(const engine::World& world, std::span<const engine::Event> events) {
    keep_decided(world);
    if (!decided_ || decided_->tick == world.tick) {
        std::erase_if(unshown_,
                      [&](const engine::Event& e) { return e.tick + kNewsTicks < world.tick; });
        unshown_.insert(unshown_.end(), events.begin(), events.end());
    }
    const bool over = world.course.outcome.over();
    if (over ? !summed_up_ : world.tick % kSampleTicks == 0) {
        frame_mailbox_.post(sample_of(world));
    }
    summed_up_ = over;
}

void Presenter::keep_decided(const engine::World& world) {
    const engine::Outcome& outcome = world.course.outcome;
    if (!outcome.over()) {
        decided_.reset();
        return;
    }
    // A repair may run the deciding tick again, or bring another outcome.
    if (!decided_ || world.tick <= decided_->tick || decided_->course.outcome != outcome) {
        decided_ = std::make_shared<const engine::World>(world);
    }
}

void Presenter::record_hash(engine::Tick tick, std::uint64_t hash) {
    hash_tick_ = tick;
    hash_ = hash;
}

std::shared_ptr<const engine::View>
Presenter::view_of(const engine::World& world, std::span<const engine::Event> events) const {
    const engine::World& shown = decided_ ? *decided_ : world;
    engine::View view = engine::make_view(shown, seat_, events);
    if (view.all_seeing && watched_ != seat_) {
        view = engine::make_view(shown, watched_, events);
    } else if (!decided_) {
        std::vector<engine::Command> commands;
        for (WaitingOrders::Order& order : waiting_.of_seat(seat_, world.tick)) {
            commands.push_back(std::move(order.command));
        }
        engine::show_waiting_orders(view, world, std::move(commands));
    }
    return std::make_shared<const engine::View>(std::move(view));
}

void Presenter::show(const engine::World& world, net::Time now, net::Duration length) {
    keep_decided(world);
    std::shared_ptr<const engine::View> view = view_of(world, unshown_);
    unshown_.clear();
    shown_at_ = now;
    shown_for_ = length;
    frame_mailbox_.show({.view = std::move(view),
                         .forecast = forecast(world),
                         .since = now,
                         .length = length,
                         .seat = seat_,
                         .hash = hash_,
                         .hash_tick = hash_tick_});
}

void Presenter::revise(const engine::World& world, net::Time now) {
    frame_mailbox_.revise_view(view_of(world, {}));
    if (now - shown_at_ < kStandstillTicks * shown_for_) {
        frame_mailbox_.revise(forecast(world));
    }
}

void Presenter::set_prediction(bool on) {
    predicting_ = on;
    if (!on) {
        frame_mailbox_.revise(nullptr);
    }
}

std::shared_ptr<const Forecast> Presenter::forecast(const engine::World& world) {
    if (!predicting_ || shown_for_ == net::Duration{} || !world.players[seat_].playing() ||
        seat_ == engine::kNature || world.course.outcome.over()) {
        predictor_.invalidate();
        return nullptr;
    }
    return predictor_.forecast(world, seat_, waiting_.of_seat(seat_, world.tick));
}

} // namespace cohort::game
