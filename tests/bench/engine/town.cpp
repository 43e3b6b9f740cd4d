// What each operation on a world costs in the middle of a match: two towns of 125 working
// villagers on a medium map, ten minutes in.

#include "engine/save/snapshot.hpp"
#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "engine/view/view.hpp"
#include "tests/engine/support/shipped_rules.hpp"
#include "tests/engine/support/test_match.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>

namespace cohort::engine {
namespace {

constexpr std::int32_t kCrews = 5;
constexpr std::int32_t kCrewSize = 24;
constexpr std::int32_t kHouses = 40;
constexpr std::int32_t kCampSpacingTiles = 12;

/// Every tile of the map, the nearest to `point` first.
std::vector<Tile> tiles_around(const World& world, Vec point) {
    std::vector<Tile> tiles;
    world.terrain.bounds().each([&](Tile tile) { tiles.push_back(tile); });
    std::ranges::sort(tiles, {}, [&](Tile tile) {
        return std::pair{distance_squared(centre_of(tile), point), tile};
    });
    return tiles;
}

/// Builds as near to `point` as leaves a tile of open ground all round.
void place_near(TestMatch& match, Seat seat, std::string_view kind, Vec point) {
    const World& world = match.world;
    const std::vector<Tile> tiles = tiles_around(world, point);
    match.place(seat, kind, *std::ranges::find_if(tiles, [&](Tile corner) {
                    return !TileRect::square(corner, 2).grown(1).any(
                        [&](Tile tile) { return !world.paths.passable(tile, seat); });
                }));
}

void settle_town(TestMatch& match, Seat seat) {
    const World& world = match.world;
    std::vector<Vec> camps;
    for (const Tile tile : tiles_around(world, world.players[seat].home)) {
        const auto near = [&](Vec camp) {
            return within(camp, centre_of(tile), Fixed::from_int(kCampSpacingTiles));
        };
        const bool in_wood = world.terrain.bounds().contains(TileRect::square(tile, 3)) &&
                             !TileRect::square(tile, 3).any([&](Tile other) {
                                 return world.terrain.deposits[other] != world.rules->nature.forest;
                             });
        if (std::ssize(camps) < kCrews && in_wood && std::ranges::none_of(camps, near)) {
            camps.push_back(centre_of(tile));
            place_near(match, seat, "lumber_camp", camps.back());
            match.command({.type = CommandType::Gather,
                           .units = match.spawn(seat, "villager", tile, kCrewSize),
                           .point = camps.back()});
        }
    }
    for (std::int32_t house = 0; house < kHouses; ++house) {
        place_near(match, seat, "house", world.players[seat].home);
    }
}

const World& town_world() {
    static const World world = [] {
        MatchSetup setup{.seed = 1, .map = MapType::Forest, .reveal = Reveal::Explored};
        add_seat(setup, Controller::Nobody).team = 1;
        add_seat(setup, Controller::Nobody).team = 2;
        setup.victory = Victory::None;
        TestMatch match{start_world(shipped_rules(), setup)};
        settle_town(match, kBlue);
        settle_town(match, kRed);
        match.run_seconds(600);
        return match.world;
    }();
    return world;
}

void one_game_minute(benchmark::State& state) {
    World world;
    Events events;
    for ([[maybe_unused]] const auto round : state) {
        world = town_world();
        for (Tick tick = 0; tick < 60 * kTicksPerSecond; ++tick) {
            events.clear();
            step(world, {}, events);
        }
    }
    double gathering = 0;
    for (const Unit& unit : world.units) {
        gathering += unit.order.type == OrderType::Gather ? 1 : 0;
    }
    state.counters["gathering"] = gathering;
}

void copy(benchmark::State& state) {
    World world = town_world();
    for ([[maybe_unused]] const auto round : state) {
        world = town_world();
        benchmark::DoNotOptimize(world);
    }
}

void hash(benchmark::State& state) {
    for ([[maybe_unused]] const auto round : state) {
        benchmark::DoNotOptimize(hash_world(town_world()));
    }
}

void view(benchmark::State& state) {
    for ([[maybe_unused]] const auto round : state) {
        benchmark::DoNotOptimize(make_view(town_world(), kBlue));
    }
}

void save(benchmark::State& state) {
    for ([[maybe_unused]] const auto round : state) {
        state.counters["bytes"] = static_cast<double>(save_world(town_world()).size());
    }
}

void load(benchmark::State& state) {
    World world = town_world();
    const std::vector<std::uint8_t> bytes = save_world(world);
    for ([[maybe_unused]] const auto round : state) {
        COHORT_ASSERT(!load_world(world, bytes));
    }
}

BENCHMARK(one_game_minute)->Unit(benchmark::kMillisecond);
BENCHMARK(copy)->Unit(benchmark::kMicrosecond);
BENCHMARK(hash)->Unit(benchmark::kMicrosecond);
BENCHMARK(view)->Unit(benchmark::kMicrosecond);
BENCHMARK(save)->Unit(benchmark::kMicrosecond);
BENCHMARK(load)->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace cohort::engine

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    cohort::engine::town_world();
    benchmark::RunSpecifiedBenchmarks();
}
