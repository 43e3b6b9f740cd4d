#include "engine/state/seat_totals.hpp"

#include "engine/state/world.hpp"

#include <memory>

namespace cohort::engine {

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

void count_finished(World& world, const Building& building, std::int32_t change) {
    Player& owner = world.players[building.owner];
    owner.finished_buildings[building.kind.index] += change;
    owner.housing += change * world.stats(building).housing;
}

} // namespace cohort::engine
