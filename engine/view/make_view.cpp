#include "engine/view/view.hpp"

#include "engine/combat/orders.hpp"
#include "engine/economy/work_search.hpp"
#include "engine/state/world.hpp"
#include "engine/victory/score.hpp"
#include "engine/victory/victory.hpp"
#include "engine/view/fog_filter.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// `UnitView::walked` wraps round here, so that it fits a `Fixed`.
constexpr std::uint32_t kWalkedWrap = 1'024U * Body::kWalkedPerTile;

void show_activity(const World& world, const Unit& unit, UnitView& shown) {
    const Fighter& fighter = world.combat[unit.id];
    const Stats& stats = world.stats(unit);
    const Tick swinging = world.tick - fighter.swung_at;
    const bool at_work =
        unit.work.phase == Work::Phase::Working && unit.order.type >= OrderType::Gather;
    if (world.motion[unit.id].moving()) {
        shown.activity = Activity::Walking;
    } else if (at_work) {
        shown.activity =
            unit.order.type == OrderType::Gather ? Activity::Gathering : Activity::Building;
        shown.activity_ticks = world.tick - unit.work.since;
    } else if (fighter.weapon.target && swinging <= stats.reload_ticks) {
        shown.activity = stats.armed() ? Activity::Attacking : Activity::Healing;
        shown.activity_ticks = swinging;
    }
}

UnitView show_unit(const World& world, const Unit& unit, bool in_full) {
    const Body& body = world.motion[unit.id];
    UnitView shown{
        .id = unit.id,
        .kind = unit.kind,
        .owner = unit.owner,
        .position = body.position,
        .facing = body.facing,
        .hp = unit.hp,
        .max_hp = world.stats(unit).hit_points,
        .walked = Fixed::from_raw(body.walked % kWalkedWrap * (Fixed::kOne / Body::kWalkedPerTile)),
        .load = unit.load};
    show_activity(world, unit, shown);
    if (in_full || shown.activity == Activity::Gathering) {
        shown.deposit = unit.order.deposit;
    }
    if (in_full) {
        shown.idle = is_idle(world, unit);
        shown.stance = world.combat[unit.id].stance;
        shown.inside = unit.inside;
        shown.order = unit.order;
        shown.queued = unit.queued;
    }
    return shown;
}

void show_units(const World& world, const FogFilter& filter, View& view) {
    view.units.reserve(world.units.size());
    for (const Unit& unit : world.units) {
        const bool in_full = filter.confides(unit.owner);
        if (unit.inside && in_full) {
            view.sheltered.push_back(show_unit(world, unit, true));
            view.sheltered.back().position = centre_of(world.buildings[unit.inside].area);
        } else if (in_full || world.motion[unit.id].seen_by.contains(filter.seat())) {
            view.units.push_back(show_unit(world, unit, in_full));
        }
    }
}

BuildingView show_building(const World& world, const Building& building, bool in_full) {
    BuildingView shown{building.id,       building.kind, building.owner,
                       building.area,     building.hp,   world.stats(building).hit_points,
                       building.progress, building.crop};
    shown.occupied = !building.garrison.empty();
    if (in_full) {
        shown.farmer = farmer_of(world, building);
        shown.production = building.production;
        shown.garrison = building.garrison;
    }
    return shown;
}

void show_buildings(const World& world, const FogFilter& filter, View& view) {
    for (const Building& building : world.buildings) {
        const bool in_full = filter.confides(building.owner);
        if (in_full || building.seen_by.contains(filter.seat())) {
            view.buildings.push_back(show_building(world, building, in_full));
        }
        if (const std::optional<Tick> wins_at = wonder_wins_at(world, building)) {
            view.wonders.push_back({building.owner, centre_of(building.area), *wins_at});
        }
    }
    if (filter.all_seeing()) {
        return;
    }
    for (const Ghost& ghost : world.memory.ghosts) {
        if (ghost.seats.contains(filter.seat())) {
            view.buildings.push_back({ghost.id, ghost.kind, ghost.owner, ghost.area, ghost.hp,
                                      ghost.max_hp, ghost.progress, ghost.crop, true});
        }
    }
    std::ranges::sort(view.buildings, {}, &BuildingView::id);
}

Vec point_of_flight(const Projectile& projectile, Tick tick) {
    const Tick flight = std::max(projectile.lands_at - projectile.launched_at, 1);
    return projectile.from + scale_trunc(projectile.to - projectile.from,
                                         std::clamp(tick - projectile.launched_at, 0, flight),
                                         flight);
}

/// A missile out of the fog seems to start where it comes into sight, so as not to give away who
/// shot it.
void show_projectiles(const World& world, const FogFilter& filter, View& view) {
    for (const Projectile& projectile : world.combat.projectiles) {
        ProjectileView shown{projectile.kind,
                             projectile.striker.seat,
                             projectile.from,
                             projectile.to,
                             projectile.launched_at,
                             projectile.lands_at,
                             bool{projectile.striker.building_kind}};
        if (!filter.confides(shown.owner)) {
            if (!filter.sees(point_of_flight(projectile, world.tick))) {
                continue;
            }
            while (!filter.sees(projectile.striker.who) && !filter.sees(shown.from) &&
                   shown.launched < std::min(world.tick, shown.lands - 1)) {
                shown.from = point_of_flight(projectile, ++shown.launched);
                shown.from_building = false;
            }
        }
        view.projectiles.push_back(shown);
    }
}

void show_seats(const World& world, const FogFilter& filter, View& view) {
    const PerSeat<Score> scores = score_seats(world);
    const bool points_count = world.setup->time_limit_ticks > 0;
    view.seats[kNature].player = Player{.stats = world.players[kNature].stats};
    for (const Seat seat : world.setup->taken_seats()) {
        const Player& player = world.players[seat];
        SeatView& shown = view.seats[seat];
        shown = {player.standing, player.allies, player.advancement.age, player.falls_at};
        if (filter.confides(seat)) {
            shown.player = player;
        }
        if (filter.confides(seat) || points_count) {
            shown.score = scores[seat];
        }
    }
    view.me = view.seats[filter.seat()].player.value_or(*view.seats[kNature].player);
}

} // namespace

View make_view(const World& world, Seat seat, std::span<const Event> events) {
    const FogFilter filter{world, seat};
    View view{.rules = world.rules,
              .setup = world.setup,
              .tick = world.tick,
              .seat = filter.seat(),
              .all_seeing = filter.all_seeing(),
              .land = filter.known_map(),
              .market_prices = world.course.market_prices,
              .outcome = world.course.outcome};
    show_seats(world, filter, view);
    show_units(world, filter, view);
    show_buildings(world, filter, view);
    show_projectiles(world, filter, view);
    for (const Event& event : events) {
        if (const std::optional<Event> told = filter.told_of(event)) {
            view.events.push_back(*told);
        }
    }
    return view;
}

} // namespace cohort::engine
