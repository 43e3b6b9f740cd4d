#include "game/ui/hud/common/income.hpp"

namespace cohort::game {

void Income::see(const engine::View& view) {
    constexpr engine::Tick kMinute = 60 * engine::kTicksPerSecond;
    if (view.seat != seat_ || (!entries_.empty() && view.tick < entries_.back().tick)) {
        entries_.clear();
        seat_ = view.seat;
    }
    if (entries_.empty() || view.tick >= entries_.back().tick + engine::kTicksPerSecond) {
        entries_.push_back({view.tick, view.me.tally.gathered});
    }
    while (entries_.back().tick - entries_.front().tick > kMinute) {
        entries_.pop_front();
    }
}

engine::Resources Income::income() const {
    engine::Resources income;
    if (!entries_.empty()) {
        income = entries_.back().gathered;
        income -= entries_.front().gathered;
    }
    return income;
}

Selection gatherers_of(const engine::View& view, engine::Resource resource) {
    Selection gatherers;
    for (const engine::UnitView& unit : view.units) {
        if (unit.owner == view.seat && unit.deposit && !unit.idle &&
            (*view.rules)[unit.deposit].resource == resource) {
            gatherers.units.push_back(unit.id);
        }
    }
    return gatherers;
}

engine::Resources count_gatherers(const engine::View& view) {
    engine::Resources gatherers;
    for (const engine::Resource resource : engine::kResources) {
        gatherers[resource] = static_cast<std::int32_t>(gatherers_of(view, resource).size());
    }
    return gatherers;
}

} // namespace cohort::game
