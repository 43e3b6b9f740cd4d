#include "engine/economy/gathering.hpp"

#include "engine/combat/fighting.hpp"
#include "engine/combat/orders.hpp"
#include "engine/economy/work.hpp"
#include "engine/economy/work_search.hpp"
#include "engine/movement/obstacles.hpp"
#include "engine/movement/walking.hpp"
#include "engine/state/stock.hpp"
#include "engine/state/world.hpp"

namespace cohort::engine {
namespace {

using Phase = Work::Phase;

/// Rates are in pieces per 1,000 seconds, and a tick adds its rate to the effort.
constexpr std::int32_t kEffortPerPiece = 1'000 * kTicksPerSecond;

Resource resource_of(const World& world, const Unit& unit) {
    return (*world.rules)[unit.order.deposit].resource;
}

bool fully_laden(const World& world, const Unit& unit) {
    return unit.load.amount >= world.stats(unit).carry &&
           unit.load.resource == resource_of(world, unit);
}

/// Goes on to more of the same nearby, unless another order waits. With nothing left to gather it
/// brings home what it has.
void move_on(World& world, Unit& unit, Vec around) {
    const std::uint8_t setbacks = unit.work.setbacks;
    const bool persists = unit.queued.empty() && setbacks <= kMaxSetbacks;
    if (const auto next =
            persists ? find_more(world, unit, unit.order.deposit, around) : std::nullopt) {
        replace_order(world, unit.id, *next);
        unit.work.setbacks = setbacks;
    } else if (unit.queued.empty() && unit.load.amount > 0) {
        replace_order(world, unit.id, {.type = OrderType::Deliver, .point = unit.order.point});
    } else {
        finish_order(world, unit.id);
    }
}

/// Stands by until things change; with other orders waiting, it goes on to those.
void stand_by(World& world, Unit& unit, Refusal reason, Events& events) {
    if (unit.work.phase != Phase::Waiting) {
        report_refusal(world, unit, reason, events);
        enter_phase(world, unit, Phase::Waiting);
        halt(world, unit.id);
    }
    if (!unit.queued.empty()) {
        finish_order(world, unit.id);
    }
}

void head_for_drop_off(World& world, Unit& unit, Events& events) {
    if (const Building* drop_off = find_drop_off(world, unit)) {
        unit.work.drop_off = drop_off->id;
        set_out(world, unit, drop_off->area, Phase::Delivering);
    } else {
        stand_by(world, unit, Refusal::NoDropOff, events);
    }
}

void carry_home(World& world, Unit& unit, Events& events) {
    const WalkStatus status = walk_status(world, unit.id);
    const Building* drop_off = world.buildings.find(unit.work.drop_off);
    if (drop_off != nullptr && status == WalkStatus::Arrived) {
        unload(world, unit, *drop_off, events);
        enter_phase(world, unit, Phase::Starting);
        // A source can last all match, so any other kind of order takes over after one load.
        if (!unit.queued.empty() && unit.queued.front().type != OrderType::Gather) {
            finish_order(world, unit.id);
        }
    } else if (drop_off == nullptr || status != WalkStatus::Walking) {
        head_for_drop_off(world, unit, events);
    }
}

/// Brings a unit to `spot`. True while it works there.
bool reach_source(World& world, Unit& unit, TileRect spot) {
    if (unit.work.phase == Phase::Approaching &&
        walk_status(world, unit.id) == WalkStatus::Unreachable) {
        ++unit.work.setbacks;
        if (unit.work.setbacks == 1 && can_approach(world, unit, spot)) {
            set_out(world, unit, spot);
        } else {
            move_on(world, unit, world.position(unit.id));
        }
        return false;
    }
    return attend(world, unit, spot);
}

/// One tick of toil. True if it has won a piece, which is now in its load.
bool toil(const World& world, Unit& unit) {
    unit.work.effort += world.stats(unit).gather_per_1000_seconds[unit.order.deposit.index];
    if (unit.work.effort < kEffortPerPiece) {
        return false;
    }
    unit.work.effort -= kEffortPerPiece;
    const Resource resource = resource_of(world, unit);
    unit.load = {resource, unit.load.resource == resource ? unit.load.amount + 1 : 1};
    return true;
}

void gather_from_tile(World& world, Unit& unit, std::int32_t& surveys_left, Events& events) {
    const Tile tile = tile_of(unit.order.point);
    // It learns that a deposit is gone only when its seat does.
    const bool there = unit.work.phase == Phase::Working;
    const DepositGrid& deposits =
        there ? world.terrain.deposits : world.memory.deposits[unit.owner];
    const bool gone = deposits[tile] != unit.order.deposit;
    if ((gone || unit.work.phase == Phase::Starting) && --surveys_left < 0) {
        if (walk_status(world, unit.id) == WalkStatus::Idle) {
            walk_to(world, unit.id, Goal::near(TileRect::square(tile, 1), kWorkReach));
        }
        return;
    }
    if (gone) {
        return move_on(world, unit, unit.order.point);
    }
    if (unit.work.phase == Phase::Starting && !has_room_at(world, unit, tile)) {
        const auto other = find_more(world, unit, unit.order.deposit, unit.order.point);
        if (other && !other->target) {
            unit.order = *other;
            return set_out(world, unit, TileRect::square(tile_of(other->point), 1));
        }
    }
    if (reach_source(world, unit, TileRect::square(tile, 1)) && there && toil(world, unit)) {
        deplete(world, tile, 1, events);
    }
}

/// Sows an empty farm again at the price of a new one. False if the seat cannot pay.
bool reseed(World& world, Building& farm) {
    const Stats& stats = world.stats(farm);
    if (stats.yield == 0 || !pay(world.players[farm.owner], stats.cost)) {
        return false;
    }
    farm.crop = stats.yield;
    return true;
}

void work_farm(World& world, Unit& unit, Events& events) {
    Building* farm = world.buildings.find(unit.order.target.building);
    if (farm == nullptr || (farm->farmer != unit.id && farmer_of(world, *farm))) {
        return move_on(world, unit, unit.order.point);
    }
    farm->farmer = unit.id;
    if (farm->crop == 0 && !reseed(world, *farm)) {
        return unit.load.amount > 0 ? head_for_drop_off(world, unit, events)
                                    : stand_by(world, unit, Refusal::NeedsResources, events);
    }
    const bool walkable = world.kind(*farm).passage != Passage::Nobody;
    const TileRect spot =
        walkable ? TileRect::square(tile_of(centre_of(farm->area)), 1) : farm->area;
    if (reach_source(world, unit, spot) && toil(world, unit)) {
        --farm->crop;
    }
}

/// The kill turns the order into one for the carcass, so here the prey lives or has left none.
void hunt(World& world, Unit& unit) {
    const UnitId prey = unit.order.target.unit;
    const bool lost = unit.work.phase != Phase::Starting && !world.combat[unit.id].weapon.target;
    if (lost || !world.units.contains(prey)) {
        ++unit.work.setbacks;
        move_on(world, unit, world.position(unit.id));
    } else if (unit.work.phase == Phase::Starting) {
        enter_phase(world, unit, Phase::Approaching);
        engage(world, unit.id, prey);
    }
}

} // namespace

void gather(World& world, Unit& unit, std::int32_t& surveys_left, Events& events) {
    if (!unit.order.deposit || unit.owner == kNature) {
        return finish_order(world, unit.id);
    }
    const bool waiting = unit.work.phase == Phase::Waiting;
    if (waiting && (world.tick - unit.work.since) % kTicksPerSecond != 0) {
        return;
    }
    if (unit.work.phase == Phase::Delivering) {
        carry_home(world, unit, events);
    } else if (fully_laden(world, unit)) {
        head_for_drop_off(world, unit, events);
    } else if (unit.order.target.unit) {
        hunt(world, unit);
    } else if (unit.order.target.building) {
        work_farm(world, unit, events);
    } else {
        gather_from_tile(world, unit, surveys_left, events);
    }
}

void deliver(World& world, Unit& unit, Events& events) {
    const Building* drop_off = world.buildings.find(unit.order.target.building);
    if (drop_off == nullptr && unit.load.amount > 0) {
        drop_off = find_drop_off(world, unit);
        unit.work.phase = Phase::Starting;
    }
    if (drop_off == nullptr) {
        return finish_order(world, unit.id);
    }
    unit.order.target = drop_off->id;
    if (attend(world, unit, drop_off->area)) {
        unload(world, unit, *drop_off, events);
        finish_order(world, unit.id);
    }
}

void unload(World& world, Unit& unit, const Building& building, Events& events) {
    if (unit.load.amount == 0 || building.owner != unit.owner || !building.finished() ||
        !world.kind(building).drop_off.contains(unit.load.resource)) {
        return;
    }
    credit(world.players[unit.owner], &Tally::gathered, unit.load.resource, unit.load.amount);
    Event event = event_about(world, EventType::Delivered, unit);
    event.resource = unit.load.resource;
    event.amount = unit.load.amount;
    events.push_back(event);
    unit.load.amount = 0;
}

void deplete(World& world, Tile tile, std::int32_t amount, Events& events) {
    const std::int32_t left = world.terrain.amount(*world.rules, tile) - amount;
    if (left > 0) {
        world.terrain.set_amount(tile, left);
    } else {
        events.push_back({.type = EventType::DepositExhausted,
                          .position = centre_of(tile),
                          .deposit = world.terrain.deposits[tile]});
        set_deposit(world, tile, {}, 0);
    }
}

} // namespace cohort::engine
