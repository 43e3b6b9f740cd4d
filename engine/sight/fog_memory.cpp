#include "engine/sight/fog_memory.hpp"

#include "engine/sight/fog_of_war.hpp"
#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// Of `candidates`, the teams that see some of `area`.
SeatSet watchers_among(const World& world, SeatSet candidates, TileRect area) {
    SeatSet seats;
    for (const TeamSight& team : world.sight.teams) {
        if (!(team.seats & candidates).empty() && team.visible.any(area)) {
            seats = seats | team.seats;
        }
    }
    return seats;
}

SeatSet seats_seeing(const World& world, const Building& building) {
    const SeatSet seats = world.allies(building.owner);
    if (!building.started()) {
        return seats;
    }
    return seats | watchers_among(world, SeatSet::all() - seats, building.area);
}

void forget_ghosts_in_sight(World& world) {
    std::vector<Ghost>& ghosts = world.memory.ghosts;
    for (Ghost& ghost : ghosts) {
        ghost.seats = ghost.seats - watchers_among(world, ghost.seats, ghost.area);
    }
    std::erase_if(ghosts, [](const Ghost& ghost) { return ghost.seats.empty(); });
}

void refresh_tiles_in_sight(World& world) {
    FogMemory& memory = world.memory;
    bool some_refreshed = false;
    for (StaleTile& stale : memory.stale_tiles) {
        const SeatSet looking = stale.seats & world.sight.watchers(stale.tile);
        if (looking.empty()) {
            continue;
        }
        for (const Seat seat : kPlayerSeats) {
            if (looking.contains(seat)) {
                memory.deposits[seat].set(stale.tile, world.terrain.deposits[stale.tile]);
            }
        }
        stale.seats = stale.seats - looking;
        some_refreshed = true;
    }
    if (some_refreshed) {
        std::erase_if(memory.stale_tiles,
                      [](const StaleTile& stale) { return stale.seats.empty(); });
    }
}

} // namespace

void update_memory(World& world) {
    if (world.tick % kSightPeriodTicks == 0) {
        survey_buildings(world);
        forget_ghosts_in_sight(world);
        refresh_tiles_in_sight(world);
    }
}

void survey_buildings(World& world) {
    std::vector<Ghost>& ghosts = world.memory.ghosts;
    for (Building& building : world.buildings) {
        const SeatSet seeing = seats_seeing(world, building);
        if (!(seeing - building.seen_by).empty()) {
            for (Ghost& ghost : ghosts) {
                ghost.seats = ghost.id == building.id ? ghost.seats - seeing : ghost.seats;
            }
        }
        if (const SeatSet leaving = building.seen_by - seeing; !leaving.empty()) {
            ghosts.push_back({leaving, building.id, building.kind, building.owner, building.area,
                              building.hp, world.stats(building).hit_points, building.progress,
                              building.crop});
        }
        building.seen_by = seeing;
    }
}

void remember_deposit(World& world, Tile tile, DepositKindId fresh) {
    const SeatSet looking = world.sight.watchers(tile);
    StaleTile stale{.tile = tile, .was = world.terrain.deposits[tile]};
    for (const Seat seat : world.setup->taken_seats()) {
        DepositGrid& remembered = world.memory.deposits[seat];
        if (looking.contains(seat)) {
            remembered.set(tile, fresh);
        } else if (remembered[tile] == stale.was) {
            stale.seats.insert(seat);
        }
    }
    if (!stale.seats.empty()) {
        world.memory.stale_tiles.push_back(stale);
    }
}

void rebuild_remembered_deposits(World& world) {
    for (const Seat seat : world.setup->taken_seats()) {
        DepositGrid& remembered = world.memory.deposits[seat];
        remembered = world.terrain.deposits;
        for (const StaleTile& stale : world.memory.stale_tiles) {
            if (stale.seats.contains(seat)) {
                remembered.set(stale.tile, stale.was);
            }
        }
    }
}

const Ghost* find_ghost(const World& world, BuildingId id, Seat seat) {
    const std::vector<Ghost>& ghosts = world.memory.ghosts;
    const auto found = std::ranges::find_if(
        ghosts, [&](const Ghost& ghost) { return ghost.id == id && ghost.seats.contains(seat); });
    return found != ghosts.end() ? &*found : nullptr;
}

} // namespace cohort::engine
