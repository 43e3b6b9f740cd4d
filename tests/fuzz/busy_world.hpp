#pragma once

#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "engine/view/view.hpp"
#include "tests/engine/support/portable/pocket_rules.hpp"
#include "tests/engine/support/portable/random_player.hpp"

// What the fuzzers of stored worlds share. Bytes from nowhere would seldom get past a reader's
// first field, so they read their input as a list of changes to a real world.

namespace cohort::engine {

inline void play_at_random(World& world, Tick ticks, std::uint64_t seed) {
    RandomPlayer player{seed};
    Events events;
    for (; ticks > 0; --ticks) {
        step(world, player.commands(world), events);
    }
    COHORT_ASSERT(make_view(world, kPlayerSeats.front(), events).tick == world.tick);
}

/// Two hamlets and an ally's outpost. An input's time goes with the area, so the map is only just
/// large enough for a second sector of paths.
inline MatchSetup tiny_setup(const Rules& rules) {
    constexpr std::int32_t kWidth = 20;
    constexpr std::int32_t kHeight = 16;
    Scenario map{.victory = Victory::Wonder,
                 .width = kWidth,
                 .height = kHeight,
                 .terrain = std::vector<ScenarioTile>(kWidth * kHeight)};
    map.seats = {{.civilisation = CivilisationId::at(0), .team = 1}, {}, {.team = 1}};
    for (const auto& [seat, corner] : {std::pair{Seat{1}, Tile{1, 2}}, {Seat{2}, Tile{15, 10}}}) {
        map.buildings.push_back({seat, rules.start.building, corner});
        map.units.push_back({seat, rules.units.find("villager"), 3, corner + Tile{1, 4}});
        map.units.push_back({seat, rules.units.find("archer"), 2, {10, corner.y}});
        map.terrain[map.index_of(corner + Tile{3, -2})] = ScenarioTile::Forest;
        map.deposits.push_back({rules.nature.gold, corner + Tile{0, -2}, 60});
    }
    map.buildings.push_back({Seat{1}, rules.buildings.find("farm"), {1, 8}});
    map.buildings.push_back({Seat{3}, rules.buildings.find("gate"), {7, 13}});
    map.units.push_back({Seat{3}, rules.units.find("catapult"), 1, {2, 14}});
    map.units.push_back({kNature, rules.nature.herd, 1, {17, 2}});
    map.terrain[map.index_of({7, 14})] = ScenarioTile::Cliff;
    map.terrain[map.index_of({7, 15})] = ScenarioTile::Water;

    MatchSetup setup{.seed = 1, .treaty_ticks = 8 * kTicksPerSecond, .max_units = 75};
    use_scenario(setup, std::move(map));
    return setup;
}

/// With work under way, and a missile in the air.
inline World busy_world() {
    World world = start_world(pocket_rules(), tiny_setup(*pocket_rules()));
    play_at_random(world, world.setup->treaty_ticks + kTicksPerSecond, 1);
    while (make_view(world, kNature).projectiles.empty() && world.tick < 60 * kTicksPerSecond) {
        play_at_random(world, 2, world.tick);
    }
    return world;
}

/// Plays a changed world for as many ticks, and with such orders, as a byte of the input says.
inline void play_on(World& world, std::uint8_t choice) {
    play_at_random(world, choice % 16 == 15 ? 12 : 2, choice);
}

/// A small number, or one close to a power of two, where arithmetic overflows.
inline std::int64_t telling_number(std::uint8_t size, std::uint8_t detail) {
    const unsigned power = size % 64;
    const std::int64_t number = power > 32 ? detail % 16 : (std::int64_t{1} << power) - detail % 4;
    return size >= 192 ? -number : number;
}

/// The first few pieces of this size. More changes at once would only be refused the sooner.
inline std::vector<std::span<const std::uint8_t>> changes_in(std::span<const std::uint8_t> input,
                                                             std::size_t change_bytes) {
    constexpr std::size_t kMostChanges = 6;
    std::vector<std::span<const std::uint8_t>> changes;
    for (; input.size() >= change_bytes && changes.size() < kMostChanges;
         input = input.subspan(change_bytes)) {
        changes.push_back(input.first(change_bytes));
    }
    return changes;
}

} // namespace cohort::engine
