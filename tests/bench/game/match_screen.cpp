// The CPU time of the whole match screen without a GPU: the world, the HUD and the net overlay.
// The simulation and prediction, which have a thread of their own in the game, are counted too.
// It draws on SDL's dummy driver, unless SDL_VIDEODRIVER names another.

#include "game/ui/hud/match_ui.hpp"

#include <benchmark/benchmark.h>

#include "game/match/peer.hpp"
#include "game/render/drawing/art.hpp"
#include "game/render/drawing/camera.hpp"
#include "tests/bench/render/frame_times.hpp"
#include "tests/support/unseen_window.hpp"

namespace cohort::game {
namespace {

void play(benchmark::State& state, const engine::MatchSetup& setup, int zooms_out) {
    const auto window = open_for(state);
    net::Time now;
    Peer peer{solo_entry(now, {engine::shipped_rules(), setup}), {}, [&] { return now; }};
    const auto play_for = [&](net::Duration duration) {
        for (const net::Time end = now + duration; now < end; now += std::chrono::milliseconds{1}) {
            benchmark::DoNotOptimize(peer.update());
        }
    };
    play_for(std::chrono::seconds{2});

    Art art;
    MatchUi screen{*window, art, peer, {.overlay = true}};
    FrameTimes times{state};
    for ([[maybe_unused]] const auto iteration : state) {
        if (zooms_out-- > 0) {
            UnseenWindow::push_key(SDL_SCANCODE_PAGEDOWN);
        }
        times.measure([&] {
            play_for(std::chrono::milliseconds{17});
            benchmark::DoNotOptimize(screen.frame(window->begin_frame()));
            window->end_frame();
        });
    }
    times.report();
}

void battle_of_250(benchmark::State& state) {
    play(state, battle_setup(), 0);
}

/// At the widest zoom, so that as many as can be are on screen.
void battle_of_1500(benchmark::State& state) {
    constexpr std::string_view kScenario = R"(
        size = [64, 64]
        reveal = "all"
        camera = [32, 32]
        units = [
            { seat = 1, kind = "swordsman", count = 375, at = [21, 22], group = "blue" },
            { seat = 1, kind = "archer", count = 375, at = [21, 42], group = "blue" },
            { seat = 2, kind = "knight", count = 375, at = [43, 22], group = "red" },
            { seat = 2, kind = "skirmisher", count = 375, at = [43, 42], group = "red" },
        ]
        orders = [
            { second = 0, group = "blue", order = "attack_move", to = [43, 32] },
            { second = 0, group = "red", order = "attack_move", to = [21, 32] },
        ])";
    engine::MatchSetup setup;
    add_seat(setup, engine::Controller::Person);
    use_scenario(setup, parse_scenario(kScenario, *engine::shipped_rules()).value());
    play(state, setup, kNaturalZoomStep);
}

BENCHMARK(battle_of_250)->Apply(at_both_sizes);
BENCHMARK(battle_of_1500)->Apply(at_both_sizes);

} // namespace
} // namespace cohort::game

BENCHMARK_MAIN();
