#include "engine/combat/orders.hpp"

#include "engine/combat/fighting.hpp"
#include "engine/state/world.hpp"

namespace cohort::engine {

void give_order(World& world, UnitId unit, const Order& order, bool queued) {
    Unit& self = world.units[unit];
    if (queued && self.order.type != OrderType::Idle) {
        if (self.queued.size() < kMaxQueuedOrders) {
            self.queued.push_back(order);
        }
        return;
    }
    self.queued.clear();
    self.called_by_bell = false;
    replace_order(world, unit, order);
}

void replace_order(World& world, UnitId unit, const Order& order) {
    Unit& self = world.units[unit];
    self.order = order;
    self.work = {.since = world.tick, .effort = self.work.effort};
    begin_order(world, unit);
}

void finish_order(World& world, UnitId unit) {
    Unit& self = world.units[unit];
    Order next;
    if (!self.queued.empty()) {
        next = self.queued.front();
        self.queued.erase(self.queued.begin());
    }
    self.called_by_bell = false;
    replace_order(world, unit, next);
}

bool is_idle(const World& world, const Unit& unit) {
    const bool unemployed =
        unit.order.type == OrderType::Idle || unit.work.phase == Work::Phase::Waiting;
    return unemployed && !unit.inside && !world.combat[unit.id].weapon.target;
}

} // namespace cohort::engine
