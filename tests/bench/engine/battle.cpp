// Two armies fight for a minute on open ground, with sight on and a hash each game second.
//
// usage: bench_battle [UNITS...]      (250 1500 15000)
//
// Each side stands in a block of ceil(sqrt(2 * UNITS)) files, one tile apart, spearmen in the front
// half and archers behind, with 40 tiles between the front ranks. One second in, each gets a single
// attack-move to the middle of the other's block, and the clock runs from that order.

#include "engine/commands/command.hpp"
#include "engine/movement/spawning.hpp"
#include "engine/save/snapshot.hpp"
#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "engine/state/world.hpp"
#include "game/base/system/system.hpp"
#include "tests/bench/support/cpu_time.hpp"
#include "tests/engine/support/shipped_rules.hpp"

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <new>

namespace {

std::size_t allocations = 0;

} // namespace

void* operator new(std::size_t bytes) {
    ++allocations;
    void* memory = std::malloc(bytes);
    return memory != nullptr ? memory : throw std::bad_alloc{};
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}

namespace cohort::engine {
namespace {

constexpr std::int32_t kMapSide = 256;
constexpr std::int32_t kGapTiles = 40;
constexpr std::int32_t kSeconds = 60;
constexpr std::int32_t kRuns = 7;

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

struct Battle {
    World world;
    std::vector<Command> orders;
};

Command draw_up_army(World& world, Seat seat, std::int32_t count, std::int32_t side) {
    const auto files = static_cast<std::int32_t>(std::ceil(std::sqrt(4 * count)));
    const std::int32_t ranks = (count + files - 1) / files;
    Command order{
        .type = CommandType::AttackMove,
        .seat = seat,
        .point = {kHalfTile * (kMapSide - side * (kGapTiles + ranks - 1)), kHalfTile * kMapSide}};
    for (std::int32_t index = 0; index < count; ++index) {
        const Vec place{Fixed::from_int(kMapSide / 2 + side * (kGapTiles / 2 + index / files)),
                        kHalfTile * (kMapSide + 2 * (index % files) - (files - 1))};
        const UnitKindId kind = world.rules->units.find(2 * index < count ? "spearman" : "archer");
        order.units.push_back(spawn_unit(world, seat, kind, place));
    }
    return order;
}

Battle set_up(std::int32_t units) {
    Scenario field{.width = kMapSide, .height = kMapSide};
    field.terrain.resize(std::size_t{kMapSide} * kMapSide);
    field.seats.resize(2);
    MatchSetup setup{.seed = 1};
    use_scenario(setup, std::move(field));

    Battle battle{start_world(shipped_rules(), std::move(setup))};
    battle.orders.push_back(draw_up_army(battle.world, Seat{1}, units / 2, -1));
    battle.orders.push_back(draw_up_army(battle.world, Seat{2}, units / 2, 1));
    Events events;
    while (battle.world.tick < kTicksPerSecond) {
        step(battle.world, {}, events);
    }
    return battle;
}

/// Plays the battle, and calls `after(tick)` after each tick, counting from 1.
void play(Battle& battle, auto&& after) {
    Events events;
    for (Tick tick = 1; tick <= kSeconds * kTicksPerSecond; ++tick) {
        events.clear();
        step(battle.world, std::span{battle.orders}.first(tick == 1 ? 2 : 0), events);
        if (tick % kTicksPerSecond == 0) {
            benchmark::DoNotOptimize(hash_world(battle.world));
        }
        after(tick);
    }
}

/// A run with the clock read after every tick, which itself costs too much to count as the total.
void describe(const Battle& start) {
    Battle battle = start;
    std::size_t alive_sum = 0;
    std::int32_t allocating_ticks = 0;
    double worst_ms = 0;
    std::string alive;
    std::size_t allocated = allocations;
    double before = cpu_ms();
    play(battle, [&](Tick tick) {
        worst_ms = std::max(worst_ms, cpu_ms() - before);
        allocating_ticks += allocations != allocated ? 1 : 0;
        alive_sum += battle.world.units.size();
        if (tick % (10 * kTicksPerSecond) == 0) {
            alive += fmt::format(" {}", battle.world.units.size());
        }
        allocated = allocations;
        before = cpu_ms();
    });
    fmt::print("  alive every 10 s:{}; mean {}\n", alive, alive_sum / (kSeconds * kTicksPerSecond));
    fmt::print("  worst tick {:.2f} ms; {} of {} ticks allocate; last hash {:016x}\n", worst_ms,
               allocating_ticks, kSeconds * kTicksPerSecond, hash_world(battle.world));
}

double mean_us(auto&& work) {
    constexpr std::int32_t kRepeats = 200;
    const double before = cpu_ms();
    for (std::int32_t repeat = 0; repeat < kRepeats; ++repeat) {
        work();
    }
    return (cpu_ms() - before) * 1e3 / kRepeats;
}

/// Copies the world in the thick of the fight.
void time_copies(const Battle& start) {
    Battle battle = start;
    play(battle, [&](Tick tick) {
        if (tick != kSeconds * kTicksPerSecond / 2) {
            return;
        }
        World spare = battle.world;
        const double assigned = mean_us([&] {
            spare = battle.world;
            benchmark::DoNotOptimize(spare);
        });
        const double fresh = mean_us([&] {
            World copy = battle.world;
            benchmark::DoNotOptimize(copy);
        });
        fmt::print("  world copy {:.1f} us over an old one, {:.1f} us new\n", assigned, fresh);
    });
}

void measure(std::int32_t units) {
    const Battle start = set_up(units);
    std::vector<double> runs;
    for (std::int32_t run = 0; run < kRuns; ++run) {
        Battle battle = start;
        const double before = cpu_ms();
        play(battle, [](Tick) {});
        runs.push_back((cpu_ms() - before) / kSeconds);
    }
    fmt::print("{} units: {:.3f} CPU ms per game second (median of {}; {:.3f} to {:.3f})\n", units,
               median(runs), kRuns, std::ranges::min(runs), std::ranges::max(runs));
    describe(start);
    time_copies(start);
}

} // namespace
} // namespace cohort::engine

int main(int argc, char** argv) {
    std::vector<std::int32_t> sizes;
    // This sets the allocator up as the game does, which decides what a new copy costs.
    for (const std::string& argument : cohort::game::os::start_process(argc, argv)) {
        sizes.push_back(static_cast<std::int32_t>(std::strtol(argument.c_str(), nullptr, 10)));
        if (sizes.back() < 4 || sizes.back() > cohort::engine::limits::kScenarioUnits) {
            fmt::print(stderr, "usage: bench_battle [UNITS...]   (each from 4 to 20000)\n");
            return 2;
        }
    }
    for (const std::int32_t units : sizes.empty() ? std::vector{250, 1'500, 15'000} : sizes) {
        cohort::engine::measure(units);
    }
}
