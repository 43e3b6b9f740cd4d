#include "engine/economy/work.hpp"

#include "engine/combat/orders.hpp"
#include "engine/economy/construction.hpp"
#include "engine/economy/garrison.hpp"
#include "engine/economy/gathering.hpp"
#include "engine/movement/walking.hpp"
#include "engine/state/world.hpp"

namespace cohort::engine {
namespace {

/// An order that is over at once gives way to the next in the same tick, up to this many times.
constexpr int kOrdersPerTick = 3;
/// A survey counts every worker, so a thousand at once would stall the tick.
constexpr std::int32_t kSurveysPerTick = 32;

void carry_on(World& world, Unit& unit, std::int32_t& surveys_left, Events& events) {
    switch (unit.order.type) {
    case OrderType::Gather:
        return gather(world, unit, surveys_left, events);
    case OrderType::Deliver:
        return deliver(world, unit, events);
    case OrderType::Build:
        return build(world, unit, events);
    case OrderType::Repair:
        return repair(world, unit, events);
    case OrderType::Garrison:
        return seek_shelter(world, unit, events);
    default:
        return;
    }
}

} // namespace

void work(World& world, Events& events) {
    std::int32_t surveys_left = kSurveysPerTick;
    for (Unit& unit : world.units) {
        for (int round = 0; round < kOrdersPerTick && unit.order.type >= OrderType::Gather;
             ++round) {
            carry_on(world, unit, surveys_left, events);
            if (unit.work.phase != Work::Phase::Starting) {
                break;
            }
        }
    }
}

void enter_phase(const World& world, Unit& unit, Work::Phase phase) {
    unit.work.phase = phase;
    unit.work.since = world.tick;
}

void set_out(World& world, Unit& unit, TileRect area, Work::Phase phase) {
    enter_phase(world, unit, phase);
    walk_to(world, unit.id, Goal::near(area, kWorkReach));
}

bool attend(World& world, Unit& unit, TileRect area) {
    if (unit.work.phase == Work::Phase::Starting) {
        set_out(world, unit, area);
    }
    const WalkStatus status = walk_status(world, unit.id);
    if (status == WalkStatus::Arrived) {
        if (unit.work.phase != Work::Phase::Working) {
            enter_phase(world, unit, Work::Phase::Working);
            unit.work.setbacks = 0;
        }
        return true;
    }
    if (status == WalkStatus::Unreachable &&
        (++unit.work.setbacks > kMaxSetbacks || !can_approach(world, unit, area))) {
        finish_order(world, unit.id);
    } else if (status != WalkStatus::Walking) {
        set_out(world, unit, area);
    }
    return false;
}

bool can_approach(const World& world, const Unit& unit, TileRect area) {
    const Tile from = tile_of(world.position(unit.id));
    return area.grown(1).any([&](Tile tile) {
        return world.paths.passable(tile, unit.owner) &&
               world.paths.connected(from, tile, unit.owner);
    });
}

void report_refusal(const World& world, const Unit& unit, Refusal refusal, Events& events) {
    Event event = event_about(world, EventType::Refused, unit);
    event.unit_kind = {};
    event.refusal = refusal;
    events.push_back(event);
}

} // namespace cohort::engine
