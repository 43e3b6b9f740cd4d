#include "engine/economy/production.hpp"

#include "engine/economy/purchasing.hpp"
#include "engine/economy/rally.hpp"
#include "engine/movement/spawning.hpp"
#include "engine/movement/standing_room.hpp"
#include "engine/state/production_queue.hpp"
#include "engine/state/seat_totals.hpp"
#include "engine/state/stock.hpp"
#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// The kind has been found to be on offer or not, as `offer` says.
Refusal add_job(World& world, Building& building, Refusal offer, BuildingKindId made_at,
                const Job& job) {
    std::vector<Job>& queue = building.production.queue;
    if (made_at != building.kind || !building.finished()) {
        return Refusal::Unavailable;
    }
    if (offer != Refusal::None) {
        return offer;
    }
    if (std::ssize(queue) >= world.rules->building.queue_length) {
        return Refusal::QueueFull;
    }
    pay(world.players[building.owner], job.paid);
    queue.push_back(job);
    return Refusal::None;
}

Refusal check_population(const World& world, Seat seat) {
    const Player& player = world.players[seat];
    if (player.population >= player.unit_limit || world.units.full()) {
        return Refusal::UnitLimit;
    }
    return player.population >= player.housing ? Refusal::NeedsHousing : Refusal::None;
}

/// One tick of work on a job that takes `ticks`. True once it is done.
bool advance_job(const World& world, Building& building, std::int32_t ticks) {
    std::int32_t& progress = building.production.progress;
    const std::int64_t gain = div_ceil(std::int64_t{kComplete} * world.stats(building).work_percent,
                                       std::int64_t{100} * ticks);
    progress = static_cast<std::int32_t>(std::min<std::int64_t>(progress + gain, kComplete));
    return progress == kComplete;
}

/// Room is needed to begin, and again to come out: other buildings may have taken it meanwhile.
Refusal train(World& world, Building& building, UnitKindId kind, Events& events) {
    const Refusal crowding = check_population(world, building.owner);
    if (building.production.progress == 0 && crowding != Refusal::None) {
        return crowding;
    }
    if (!advance_job(world, building, world.stats(building.owner)[kind].make_ticks)) {
        return Refusal::None;
    }
    if (crowding != Refusal::None) {
        return crowding;
    }
    const std::optional<Vec> spot =
        free_spot_near(world, building.area, building.owner, exit_towards(building));
    if (!spot) {
        return Refusal::BuildingInTheWay;
    }
    remove_job(world, building, 0);
    const UnitId unit =
        spawn_unit(world, building.owner, kind, *spot, facing_of(*spot - centre_of(building.area)));
    ++world.players[building.owner].tally.units_trained;
    events.push_back(event_about(world, EventType::UnitTrained, world.units[unit]));
    send_to_rally(world, unit, building);
    return Refusal::None;
}

void research(World& world, Building& building, TechnologyId technology, Events& events) {
    if (!advance_job(world, building, world.stats(building.owner)[technology].research_ticks)) {
        return;
    }
    remove_job(world, building, 0);
    grant_technology(world, building.owner, technology);
    Event event = event_about(EventType::Researched, building);
    event.technology = technology;
    events.push_back(event);
    if (const Age age = (*world.rules)[technology].reaches_age; age != 0) {
        events.push_back({.type = EventType::AgeReached, .seat = building.owner, .amount = age});
    }
}

void run_queue(World& world, Building& building, Events& events) {
    Production& production = building.production;
    if (production.queue.empty()) {
        // A repeat that waits for resources raises no alert: that is its normal state.
        production.held_up = enqueue(world, building, production.repeat);
        if (production.queue.empty()) {
            return;
        }
    }
    const Job job = production.queue.front();
    if (job.technology) {
        return research(world, building, job.technology, events);
    }
    const Refusal before = production.held_up;
    production.held_up = train(world, building, job.unit, events);
    if (production.held_up != Refusal::None && production.held_up != before) {
        Event event = event_about(EventType::Refused, building);
        event.refusal = production.held_up;
        event.unit_kind = job.unit;
        events.push_back(event);
    }
}

} // namespace

Refusal enqueue(World& world, Building& building, UnitKindId kind) {
    if (!world.rules->units.contains(kind)) {
        return Refusal::Unavailable;
    }
    const Player& player = world.players[building.owner];
    return add_job(world, building, check_purchase(*world.rules, player, kind),
                   (*world.rules)[kind].trained_at,
                   {.unit = kind, .paid = (*player.stats)[kind].cost});
}

Refusal enqueue(World& world, Building& building, TechnologyId technology) {
    if (!world.rules->technologies.contains(technology)) {
        return Refusal::Unavailable;
    }
    Player& player = world.players[building.owner];
    const Refusal refusal =
        add_job(world, building, check_purchase(*world.rules, player, technology),
                (*world.rules)[technology].researched_at,
                {.technology = technology, .paid = (*player.stats)[technology].cost});
    if (refusal == Refusal::None) {
        player.researching.insert(technology);
    }
    return refusal;
}

void grant_technology(World& world, Seat seat, TechnologyId technology) {
    const std::shared_ptr<const SeatStats> before = world.players[seat].stats;
    learn(*world.rules, technology, world.players[seat].advancement);
    derive_seat_stats(world, seat);
    derive_counts(world);
    world.sight.stale.insert(seat);

    const auto toughen = [&](auto& entity, std::int64_t progress) {
        if (entity.owner == seat) {
            const std::int32_t full_hp = world.stats(entity).hit_points;
            const std::int64_t gain =
                (full_hp - (*before)[entity.kind].hit_points) * progress / kComplete;
            entity.hp = std::clamp(entity.hp + static_cast<std::int32_t>(gain), 1, full_hp);
        }
    };
    for (Unit& unit : world.units) {
        toughen(unit, kComplete);
    }
    for (Building& building : world.buildings) {
        toughen(building, building.progress);
    }
}

void produce(World& world, Events& events) {
    for (Building& building : world.buildings) {
        if (!building.production.queue.empty() || building.production.repeat) {
            run_queue(world, building, events);
        }
    }
}

} // namespace cohort::engine
