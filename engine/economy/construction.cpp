#include "engine/economy/construction.hpp"

#include "engine/combat/deaths.hpp"
#include "engine/combat/orders.hpp"
#include "engine/economy/foundations.hpp"
#include "engine/economy/gathering.hpp"
#include "engine/economy/purchasing.hpp"
#include "engine/economy/work.hpp"
#include "engine/economy/work_search.hpp"
#include "engine/movement/standing_room.hpp"
#include "engine/state/placement.hpp"
#include "engine/state/stock.hpp"
#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// How long a builder waits for a site to be vacated.
constexpr Tick kSitePatienceTicks = 30 * kTicksPerSecond;

/// Judges by what the seat knows, so that a refusal gives nothing away. What it does not know, and
/// enemies who stand there, its builders find when they arrive.
Refusal check_site(const World& world, Seat seat, const BuildingKind& kind, Tile corner) {
    const TileRect area = TileRect::square(corner, kind.size_tiles);
    if (!world.terrain.bounds().contains(area)) {
        return Refusal::OffMap;
    }
    const Refusal refusal = check_plots(*world.rules, area, [&](Tile tile) {
        const bool explored = world.sight[seat].explored[tile];
        return KnownPlot{explored ? std::optional{world.terrain.ground[tile]} : std::nullopt,
                         world.memory.deposits[seat][tile]};
    });
    if (refusal != Refusal::None) {
        return refusal;
    }
    for (const Building& other : world.buildings) {
        if (other.area.overlaps(area) && other.seen_by.contains(seat) &&
            !(other.owner == seat && replaces(kind, world.kind(other)))) {
            return Refusal::BuildingInTheWay;
        }
    }
    return Refusal::None;
}

/// Whether a plan's builder can tell by now that another team has built on its ground.
bool is_forestalled(const World& world, const Unit& builder, const Building& plan) {
    return plan.area.any([&](Tile tile) {
        const Building* other = world.building_at(tile);
        return other != nullptr && (other->seen_by.contains(builder.owner) ||
                                    builder.work.phase == Work::Phase::Working);
    });
}

/// What a unit adds in this tick, out of `kComplete`. The first to work counts in full.
std::int64_t labour(const World& world, const Unit& unit, Building& building) {
    const std::int64_t share_percent =
        building.worked_at == world.tick ? world.rules->building.helper_percent : 100;
    building.worked_at = world.tick;
    return std::min<std::int64_t>(
        kComplete, div_ceil(kComplete * share_percent * world.stats(unit).work_percent,
                            std::int64_t{100} * 100 * world.stats(building).make_ticks));
}

/// Walks to a plan, and breaks ground as soon as the site is clear.
void open_site(World& world, Unit& unit, Building& site, Events& events) {
    // Once there it does not attend again, as it may be stepping off the site itself.
    const bool there = unit.work.phase == Work::Phase::Working || attend(world, unit, site.area);
    if (is_forestalled(world, unit, site)) {
        report_refusal(world, unit, Refusal::BuildingInTheWay, events);
        return demolish(world, site.id, events);
    }
    if (!there) {
        return;
    }
    const BuildingKind& kind = world.kind(site);
    if (kind.passage == Passage::Everyone || clear_footprint(world, site.area, unit.owner)) {
        break_ground(world, site);
        if (kind.wonder) {
            events.push_back(event_about(EventType::WonderStarted, site));
        }
        enter_phase(world, unit, Work::Phase::Starting);
    } else if (world.tick - unit.work.since > kSitePatienceTicks) {
        report_refusal(world, unit, Refusal::EnemyInTheWay, events);
        finish_order(world, unit.id);
    }
}

void raise(World& world, const Unit& unit, Building& site, Events& events) {
    const std::int64_t full_hp = world.stats(site).hit_points;
    const auto hp_at = [&](std::int64_t progress) { return (full_hp - 1) * progress / kComplete; };
    const std::int64_t progress =
        std::min<std::int64_t>(site.progress + labour(world, unit, site), kComplete);
    site.hp = static_cast<std::int32_t>(
        std::min(site.hp + hp_at(progress) - hp_at(site.progress), full_hp));
    site.progress = static_cast<std::int32_t>(progress);
    if (site.finished()) {
        finish_building(world, site);
        events.push_back(event_about(EventType::BuildingFinished, site));
        if (world.kind(site).wonder) {
            events.push_back(event_about(EventType::WonderFinished, site));
        }
    }
}

/// A farm is worked, a camp's resource is gathered, and otherwise the next foundation is raised.
std::optional<Order> work_after(const World& world, const Unit& unit, const Building& built) {
    if (const auto farming = order_to_gather(world, unit, built);
        farming && !farmer_of(world, built)) {
        return farming;
    }
    if (built.owner == unit.owner && !world.kind(built).drop_off.empty()) {
        if (const auto gathering = find_work_at(world, unit, built)) {
            return gathering;
        }
    }
    if (const Building* foundation = find_foundation(world, unit)) {
        return order_to_mend(world, unit, *foundation);
    }
    const DepositKindId crop = world.kind(built).deposit;
    return crop ? find_more(world, unit, crop, centre_of(built.area)) : std::nullopt;
}

void leave_site(World& world, Unit& unit, const Building& built, Events& events) {
    if (unit.work.phase == Work::Phase::Working) {
        unload(world, unit, built, events);
    }
    if (const auto next = unit.queued.empty() ? work_after(world, unit, built) : std::nullopt) {
        replace_order(world, unit.id, *next);
    } else {
        finish_order(world, unit.id);
    }
}

/// The price of mending `hp` more. Rounding is done on the running total, so it never adds up.
Resources repair_price(const World& world, const Building& building, std::int32_t hp) {
    const Stats& stats = world.stats(building);
    Resources price;
    for (const Resource resource : kResources) {
        const auto total_for = [&](std::int64_t mended) {
            return div_ceil(mended * stats.cost[resource] *
                                world.rules->building.repair_cost_percent,
                            100 * stats.hit_points);
        };
        price[resource] = static_cast<std::int32_t>(total_for(building.mended_hp + hp) -
                                                    total_for(building.mended_hp));
    }
    return price;
}

} // namespace

const Building* own_building_at(const World& world, Seat seat, Tile corner) {
    for (const Building& building : world.buildings) {
        if (building.owner == seat && building.area.low == corner) {
            return &building;
        }
    }
    return nullptr;
}

Refusal plan_building(World& world, Seat seat, BuildingKindId kind, Tile corner, Events& events) {
    Refusal refusal = check_purchase(*world.rules, world.players[seat], kind);
    if (refusal == Refusal::None) {
        refusal = world.buildings.full() ? Refusal::BuildingLimit
                                         : check_site(world, seat, (*world.rules)[kind], corner);
    }
    if (refusal != Refusal::None) {
        return refusal;
    }
    if (const Building* replaced = own_building_at(world, seat, corner)) {
        demolish(world, replaced->id, events);
    }
    Building& foundation = world.buildings[lay_foundation(world, seat, kind, corner)];
    foundation.paid = world.stats(foundation).cost;
    pay(world.players[seat], foundation.paid);
    events.push_back(event_about(EventType::BuildingPlaced, foundation));
    return Refusal::None;
}

void demolish(World& world, BuildingId id, Events& events) {
    const Building& building = world.buildings[id];
    if (building.started()) {
        Resources unbuilt;
        for (const Resource resource : kResources) {
            unbuilt[resource] =
                static_cast<std::int32_t>(std::int64_t{building.paid[resource]} *
                                          (kComplete - building.progress) / kComplete);
        }
        refund(world.players[building.owner], unbuilt);
    }
    destroy_building(world, id, kNature, events);
}

std::optional<Order> order_to_mend(const World& world, const Unit& unit, const Building& building) {
    const bool sound = building.finished() && building.hp >= world.stats(building).hit_points;
    if (sound || world.stats(unit).work_percent == 0 ||
        !world.allies(unit.owner).contains(building.owner)) {
        return std::nullopt;
    }
    return Order{.type = building.finished() ? OrderType::Repair : OrderType::Build,
                 .point = centre_of(building.area),
                 .target = building.id};
}

void build(World& world, Unit& unit, Events& events) {
    Building* site = world.buildings.find(unit.order.target.building);
    if (site == nullptr) {
        finish_order(world, unit.id);
    } else if (site->finished()) {
        leave_site(world, unit, *site, events);
    } else if (!site->started()) {
        open_site(world, unit, *site, events);
    } else if (attend(world, unit, site->area)) {
        raise(world, unit, *site, events);
    }
}

void repair(World& world, Unit& unit, Events& events) {
    Building* building = world.buildings.find(unit.order.target.building);
    if (building == nullptr || building->hp >= world.stats(*building).hit_points) {
        return finish_order(world, unit.id);
    }
    if (!attend(world, unit, building->area)) {
        return;
    }
    // `mending` counts hit points in the fractions of a `Fixed`.
    const std::int32_t full_hp = world.stats(*building).hit_points;
    const std::int64_t share =
        labour(world, unit, *building) * world.rules->building.repair_speed_percent / 100;
    const std::int64_t mending = building->mending + share * full_hp / (kComplete / Fixed::kOne);
    const auto hp = static_cast<std::int32_t>(
        std::min<std::int64_t>(mending / Fixed::kOne, full_hp - building->hp));
    if (!pay(world.players[unit.owner], repair_price(world, *building, hp))) {
        report_refusal(world, unit, Refusal::NeedsResources, events);
        return finish_order(world, unit.id);
    }
    building->mending = static_cast<std::int32_t>(mending % Fixed::kOne);
    building->hp += hp;
    building->mended_hp = (building->mended_hp + hp) % full_hp;
}

} // namespace cohort::engine
