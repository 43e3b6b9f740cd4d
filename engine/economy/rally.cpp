#include "engine/economy/rally.hpp"

#include "engine/combat/orders.hpp"
#include "engine/economy/construction.hpp"
#include "engine/economy/garrison.hpp"
#include "engine/economy/work_search.hpp"
#include "engine/state/world.hpp"

namespace cohort::engine {
namespace {

Order march_on(const World& world, const Unit& unit, Seat owner, Vec point) {
    const bool hostile =
        world.players[unit.owner].foes.contains(owner) && world.stats(unit).armed();
    return {.type = hostile ? OrderType::AttackMove : OrderType::Move, .point = point};
}

std::optional<Order> order_at_building(const World& world, const Unit& unit,
                                       const Building& building) {
    std::optional<Order> order = order_to_gather(world, unit, building);
    order = order ? order : order_to_mend(world, unit, building);
    return order ? order : order_to_garrison(world, unit, building);
}

Order order_at(const World& world, const Unit& unit, const Rally& rally) {
    if (const Unit* other = world.units.find(rally.target.unit);
        other != nullptr && world.motion[other->id].seen_by.contains(unit.owner)) {
        return order_to_gather(world, unit, *other)
            .value_or(march_on(world, unit, other->owner, world.position(other->id)));
    }
    if (const Building* building = world.buildings.find(rally.target.building);
        building != nullptr && building->seen_by.contains(unit.owner)) {
        return order_at_building(world, unit, *building)
            .value_or(march_on(world, unit, building->owner, rally.point));
    }
    // The tree or the deer may be gone by now, and the wood or the herd still there.
    if (unit.owner != kNature && world.stats(unit).gathers(rally.deposit)) {
        return {.type = OrderType::Gather,
                .point = centre_of(tile_of(rally.point)),
                .deposit = rally.deposit};
    }
    return {.type = OrderType::Move, .point = rally.point};
}

} // namespace

void send_to_rally(World& world, UnitId unit, const Building& building) {
    if (building.production.rally) {
        give_order(world, unit, order_at(world, world.units[unit], *building.production.rally));
    }
}

} // namespace cohort::engine
