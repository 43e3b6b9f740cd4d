#include "engine/economy/garrison.hpp"

#include "engine/combat/orders.hpp"
#include "engine/combat/shelter.hpp"
#include "engine/economy/gathering.hpp"
#include "engine/economy/rally.hpp"
#include "engine/economy/work.hpp"
#include "engine/movement/standing_room.hpp"
#include "engine/state/world.hpp"

#include <algorithm>
#include <vector>

namespace cohort::engine {
namespace {

constexpr Fixed kBellReach = Fixed::from_int(25);

std::int32_t room_inside(const World& world, const Building& building) {
    return world.stats(building).garrison - static_cast<std::int32_t>(building.garrison.size());
}

/// A place that can take in those who answer a bell.
struct Refuge {
    const Building* building;
    std::int32_t room;
};

std::vector<Refuge> find_refuges(const World& world, Seat seat) {
    std::vector<Refuge> refuges;
    for (const Building& building : world.buildings) {
        if (building.owner == seat && building.finished() && room_inside(world, building) > 0) {
            refuges.push_back({&building, room_inside(world, building)});
        }
    }
    for (const Unit& unit : world.units) {
        for (Refuge& refuge : refuges) {
            refuge.room -= unit.order.type == OrderType::Garrison &&
                                   unit.order.target.building == refuge.building->id
                               ? 1
                               : 0;
        }
    }
    return refuges;
}

/// The seat's workers who hear the bell, nearest first.
std::vector<UnitId> find_hearers(const World& world, const Building& bell) {
    std::vector<UnitId> hearers;
    const auto away = [&](UnitId unit) {
        return distance_squared(bell.area, world.position(unit));
    };
    for (const Unit& unit : world.units) {
        if (unit.owner == bell.owner && world.kind(unit).temper == Temper::Civilian &&
            world.stats(unit).carry > 0 && !unit.inside && unit.order.type != OrderType::Garrison &&
            away(unit.id) <= squared(kBellReach)) {
            hearers.push_back(unit.id);
        }
    }
    std::ranges::sort(hearers, {}, [&](UnitId unit) { return std::pair{away(unit), unit}; });
    return hearers;
}

void answer_bell(World& world, Unit& unit, std::span<Refuge> refuges) {
    Refuge* nearest = nullptr;
    std::int64_t least = squared(kBellReach) + 1;
    for (Refuge& refuge : refuges) {
        const std::int64_t away = distance_squared(refuge.building->area, world.position(unit.id));
        if (refuge.room > 0 && away < least && order_to_garrison(world, unit, *refuge.building)) {
            nearest = &refuge;
            least = away;
        }
    }
    if (nearest == nullptr) {
        return;
    }
    --nearest->room;
    if (unit.order.type != OrderType::Idle) {
        unit.queued.insert(unit.queued.begin(), unit.order);
        unit.queued.resize(std::min(unit.queued.size(), kMaxQueuedOrders));
    }
    replace_order(world, unit.id, *order_to_garrison(world, unit, *nearest->building));
    unit.called_by_bell = true;
}

} // namespace

std::optional<Order> order_to_garrison(const World& world, const Unit& unit,
                                       const Building& building) {
    if (!building.finished() || world.stats(building).garrison == 0 ||
        !world.allies(unit.owner).contains(building.owner) ||
        (world.kind(building).shelters & world.kind(unit).classes) == 0) {
        return std::nullopt;
    }
    return Order{
        .type = OrderType::Garrison, .point = centre_of(building.area), .target = building.id};
}

void seek_shelter(World& world, Unit& unit, Events& events) {
    Building* shelter = world.buildings.find(unit.order.target.building);
    if (shelter == nullptr) {
        return finish_order(world, unit.id);
    }
    if (!attend(world, unit, shelter->area)) {
        return;
    }
    unload(world, unit, *shelter, events);
    if (room_inside(world, *shelter) <= 0) {
        report_refusal(world, unit, Refusal::NoRoomInside, events);
        return finish_order(world, unit.id);
    }
    events.push_back(event_about(world, EventType::Garrisoned, unit));
    replace_order(world, unit.id, {});
    take_off_map(world, unit.id);
    unit.inside = shelter->id;
    shelter->garrison.push_back(unit.id);
}

void let_out(World& world, UnitId unit) {
    Unit& self = world.units[unit];
    Building& building = world.buildings[self.inside];
    const Vec towards = self.queued.empty() ? exit_towards(building) : self.queued.front().point;
    if (const std::optional<Vec> spot = free_spot_near(world, building.area, self.owner, towards)) {
        const bool resumes = self.called_by_bell || !self.queued.empty();
        leave_shelter(world, self, building, *spot);
        if (!resumes && self.owner == building.owner) {
            send_to_rally(world, unit, building);
        }
    }
}

void ring_bell(World& world, const Building& bell, Events& events) {
    std::vector<Refuge> refuges = find_refuges(world, bell.owner);
    for (const UnitId hearer : find_hearers(world, bell)) {
        answer_bell(world, world.units[hearer], refuges);
    }
    world.players[bell.owner].bell_rung = true;
    events.push_back(event_about(EventType::BellRung, bell));
}

void sound_all_clear(World& world, Seat seat, Events& events) {
    for (const Unit& unit : world.units) {
        if (unit.owner == seat && unit.called_by_bell) {
            unit.inside ? let_out(world, unit.id) : finish_order(world, unit.id);
        }
    }
    if (std::exchange(world.players[seat].bell_rung, false)) {
        events.push_back(
            {.type = EventType::AllClear, .seat = seat, .position = world.players[seat].home});
    }
}

} // namespace cohort::engine
