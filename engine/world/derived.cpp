#include "engine/world/derived.hpp"

#include "engine/combat/field.hpp"
#include "engine/world/world.hpp"

#include <vector>

namespace cohort::engine {

void derive_sides(World& world) {
    const std::vector<SeatSetup>& seats = world.setup->seats;
    const std::span<const Seat> taken = world.setup->taken_seats();
    world.players[kNature].allies = SeatSet::of(kNature);
    for (const Seat seat : taken) {
        Player& player = world.players[seat];
        player.allies = player.foes = {};
        player.unit_limit = world.setup->units_per_seat();
        const std::uint8_t team = seats[seat.number - 1U].team;
        for (const Seat other : taken) {
            if (other == seat || (team != 0 && team == seats[other.number - 1U].team)) {
                player.allies.insert(other);
            } else if (!world.under_treaty()) {
                player.foes.insert(other);
            }
        }
    }
}

void derive_seat_stats(World& world, Seat seat) {
    Player& player = world.players[seat];
    player.stats =
        seat != kNature && player.standing == Standing::Absent
            ? world.players[kNature].stats
            : std::make_shared<const SeatStats>(derive_stats(*world.rules, player.advancement));
}

void derive_counts(World& world) {
    for (Player& player : world.players) {
        player.population = player.housing = 0;
        player.researching = {};
        player.finished_buildings = {};
    }
    for (const Unit& unit : world.units) {
        ++world.players[unit.owner].population;
    }
    for (const Building& building : world.buildings) {
        Player& owner = world.players[building.owner];
        if (building.finished()) {
            ++owner.finished_buildings[building.kind.index];
            owner.housing += world.stats(building).housing;
        }
        for (const Job& job : building.production.queue) {
            if (job.technology) {
                owner.researching.insert(job.technology);
            }
        }
    }
}

bool derive_map(World& world) {
    const Terrain& terrain = world.terrain;
    world.plots = {terrain.width(), terrain.height()};
    for (const Building& building : world.buildings) {
        if (!building.started()) {
            continue;
        }
        if (building.area.any([&](Tile tile) { return world.plots[tile] != 0; })) {
            return false;
        }
        building.area.each([&](Tile tile) { world.plots.set(tile, building.id.slot + 1U); });
    }
    std::vector<SeatSet> walkers;
    walkers.reserve(terrain.ground.cells().size());
    terrain.bounds().each([&](Tile tile) { walkers.push_back(walkers_on(world, tile)); });
    world.paths = PathGrid{terrain.width(), terrain.height(), walkers};
    return true;
}

const char* derive_all(World& world) {
    derive_seat_stats(world, kNature);
    for (const Seat seat : kPlayerSeats) {
        derive_seat_stats(world, seat);
    }
    derive_sides(world);
    derive_counts(world);
    if (!derive_map(world)) {
        return "buildings";
    }
    rebuild_remembered_deposits(world);
    return restore_field(world) ? nullptr : "field";
}

SeatSet walkers_on(const World& world, Tile tile) {
    const DepositKindId deposit = world.terrain.deposits[tile];
    if (!is_land(world.terrain.ground[tile]) || (deposit && (*world.rules)[deposit].blocks)) {
        return {};
    }
    const Building* building = world.building_at(tile);
    if (building == nullptr || world.kind(*building).passage == Passage::Everyone) {
        return SeatSet::all();
    }
    return world.kind(*building).passage == Passage::Team ? world.allies(building->owner)
                                                          : SeatSet{};
}

} // namespace cohort::engine
