#include "engine/sight/fog_of_war.hpp"

#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// How long an attacker stays in view after it has struck from the fog.
constexpr Tick kGlimpseTicks = 4 * kTicksPerSecond;
constexpr std::int32_t kGlimpseRadius = 1;
constexpr std::int32_t kSiteSightTiles = 1;

static_assert(limits::kReachTiles + limits::kBuildingTiles / 2 <= TileBits::kMaxRadius);

void light_buildings(World& world, SeatSet seats) {
    for (const Building& building : world.buildings) {
        if (seats.contains(building.owner) && building.started()) {
            const std::int32_t radius =
                building.finished() ? world.stats(building).sight_tiles : kSiteSightTiles;
            world.sight[building.owner].visible.add_disc(tile_of(centre_of(building.area)),
                                                         radius + building.area.width() / 2);
        }
    }
}

void light_units(World& world, SeatSet seats) {
    for (const Body& body : world.motion.bodies) {
        if (body.present() && seats.contains(body.owner)) {
            world.sight[body.owner].visible.add_disc(
                tile_of(body.position), world.stats(body.owner)[body.kind].sight_tiles);
        }
    }
}

void redraw_teams(World& world, SeatSet stale) {
    Sight& sight = world.sight;
    SeatSet seats;
    for (TeamSight& team : sight.teams) {
        if (!(team.seats & stale).empty()) {
            team.visible.fill(false);
            seats = seats | team.seats;
        }
    }
    light_units(world, seats);
    light_buildings(world, seats);
    for (const Glimpse& glimpse : sight.glimpses) {
        sight[glimpse.seat].visible.add_disc(glimpse.tile, kGlimpseRadius);
    }
    for (TeamSight& team : sight.teams) {
        team.explored.add(team.visible);
    }
}

void refresh(World& world, SeatSet stale) {
    if (!world.sight.all_visible) {
        redraw_teams(world, stale);
    }
    for (Body& body : world.motion.bodies) {
        if (body.present()) {
            body.seen_by = world.sight.watchers(tile_of(body.position)) | world.allies(body.owner);
        }
    }
    world.sight.stale = {};
}

} // namespace

void open_sight(World& world) {
    Sight& sight = world.sight;
    sight = {.all_visible = world.setup->reveal == Reveal::All};
    SeatSet placed;
    for (const Seat seat : world.setup->taken_seats()) {
        if (placed.contains(seat)) {
            continue;
        }
        const TileBits dark{world.terrain.width(), world.terrain.height()};
        TeamSight& team = sight.teams.emplace_back(TeamSight{world.allies(seat), dark, dark});
        team.visible.fill(sight.all_visible);
        team.explored.fill(world.setup->reveal != Reveal::Normal);
        placed = placed | team.seats;
        for (const Seat member : kPlayerSeats) {
            if (team.seats.contains(member)) {
                sight.team_of[member] = static_cast<std::uint8_t>(sight.teams.size() - 1);
            }
        }
    }
}

void notice_body(World& world, Body& body) {
    body.seen_by = world.sight.watchers(tile_of(body.position)) | world.allies(body.owner);
    world.sight.stale.insert(body.owner);
}

void give_away(World& world, Tile tile, Seat victim) {
    Sight& sight = world.sight;
    if (victim == kNature) {
        return;
    }
    const auto known = std::ranges::find_if(sight.glimpses, [&](const Glimpse& glimpse) {
        return glimpse.tile == tile && glimpse.seat == victim;
    });
    if (known != sight.glimpses.end()) {
        known->until = world.tick + kGlimpseTicks;
    } else if (!sight[victim].visible[tile]) {
        sight.glimpses.push_back({tile, world.tick + kGlimpseTicks, victim});
        sight.stale.insert(victim);
    }
}

void update_sight(World& world) {
    Sight& sight = world.sight;
    if (world.tick % kSightPeriodTicks != 0) {
        return;
    }
    std::erase_if(sight.glimpses, [&](const Glimpse& glimpse) {
        const bool over = glimpse.until <= world.tick;
        if (over) {
            sight.stale.insert(glimpse.seat);
        }
        return over;
    });
    sight.stale.erase(kNature);
    if (!sight.stale.empty()) {
        refresh(world, sight.stale);
    }
}

void redraw_sight(World& world) {
    refresh(world, SeatSet::all());
}

} // namespace cohort::engine
