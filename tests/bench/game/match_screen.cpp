// The CPU time of the whole match screen without a GPU: the world, the HUD and the net overlay,
// with 250 units fighting. The simulation, which has a thread of its own in the game, is not
// counted. It draws on SDL's dummy driver, unless SDL_VIDEODRIVER names another.

#include "game/hud/match_screen.hpp"

#include <benchmark/benchmark.h>

#include "game/match/peer.hpp"
#include "game/render/art.hpp"
#include "tests/bench/render/frame_times.hpp"

namespace cohort::game {
namespace {

void battle_with_hud_and_overlay(benchmark::State& state) {
    const auto window = open_for(state);
    net::Time now;
    Peer peer{solo_entry(now, {engine::shipped_rules(), battle_setup()}), {}, [&] { return now; }};
    const auto play_for = [&](net::Duration duration) {
        for (const net::Time end = now + duration; now < end; now += std::chrono::milliseconds{1}) {
            benchmark::DoNotOptimize(peer.update());
        }
    };
    play_for(std::chrono::seconds{2});

    Art art;
    MatchScreen screen{*window, art, peer, {.overlay = true}};
    FrameTimes times{state};
    for ([[maybe_unused]] const auto iteration : state) {
        play_for(std::chrono::milliseconds{17});
        times.measure([&] {
            benchmark::DoNotOptimize(screen.frame(window->begin_frame()));
            window->end_frame();
        });
    }
    times.report();
}

BENCHMARK(battle_with_hud_and_overlay)->Apply(at_both_sizes);

} // namespace
} // namespace cohort::game

BENCHMARK_MAIN();
