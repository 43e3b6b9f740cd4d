// The CPU time of one frame of the world's picture without a GPU, from the first sight of a scene:
// unpacking sprites and making ground are part of it. Views are made beforehand.

#include <algorithm>
#include <ctime>

#include <SDL_stdinc.h>
#include <benchmark/benchmark.h>
#include <imgui.h>

#include "engine/view/view.hpp"
#include "engine/world/start.hpp"
#include "engine/world/step.hpp"
#include "game/data/scenario_loader.hpp"
#include "game/platform/window.hpp"
#include "game/render/art.hpp"
#include "game/render/world_painter.hpp"
#include "game/support/places.hpp"
#include "tests/engine/support/shipped_rules.hpp"

namespace cohort::game {
namespace {

constexpr int kFrames = 600;
constexpr int kFramesPerTick = 3;

std::vector<Frame> film(const engine::MatchSetup& setup, engine::Tick first_tick) {
    engine::World world = engine::start_world(engine::shipped_rules(), setup);
    std::vector<Frame> frames;
    while (frames.size() < kFrames) {
        engine::Events events;
        engine::step(world, {}, events);
        if (world.tick < first_tick) {
            continue;
        }
        const auto view = std::make_shared<engine::View>(make_view(world, engine::Seat{1}, events));
        const auto previous = frames.empty() ? view : frames.back().view;
        for (int part = 1; part <= kFramesPerTick; ++part) {
            frames.push_back({.view = view,
                              .previous = previous,
                              .blend = static_cast<float>(part) / kFramesPerTick,
                              .events = part == 1 ? view->events : engine::Events{}});
        }
    }
    return frames;
}

/// Shows the frames in a window of the benchmark's size, moving the camera by `scroll` in each.
void show(benchmark::State& state, const std::vector<Frame>& frames, Point scroll, int zoom_step) {
    const auto window = Window::open({.width = static_cast<int>(state.range(0)),
                                      .height = static_cast<int>(state.range(1))})
                            .value();
    window->set_frame_cap(Window::kUncapped);
    Art art;
    WorldPainter painter{art};
    Camera camera{frames[0].view->land.width(), frames[0].view->land.height()};
    camera.set_viewport(window->area());
    camera.set_zoom_step(zoom_step);
    Decorations decorations;
    for (const engine::UnitView& unit : frames[0].view->units) {
        if (unit.owner == frames[0].view->seat) {
            decorations.selected_units.push_back(unit.id);
        }
    }

    std::vector<double> times_ms;
    for ([[maybe_unused]] const auto iteration : state) {
        // Round a circle, so that the ground is always new and the map's edge is never met.
        const float angle = static_cast<float>(times_ms.size()) / 70;
        camera.pan({scroll.x * std::cos(angle), scroll.y * std::sin(angle - 0.8f)});
        const std::clock_t start = std::clock();
        window->begin_frame();
        painter.paint(*ImGui::GetBackgroundDrawList(), camera, frames[times_ms.size()],
                      decorations);
        window->end_frame();
        times_ms.push_back(1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    state.counters["first_ms"] = times_ms.front();
    times_ms.erase(times_ms.begin());
    std::ranges::sort(times_ms);
    state.counters["p99_ms"] = times_ms[times_ms.size() * 99 / 100];
    state.counters["worst_ms"] = times_ms.back();
    state.counters["units_at_end"] = static_cast<double>(frames.back().view->units.size());
}

void battle(benchmark::State& state) {
    engine::MatchSetup setup;
    use_scenario(
        setup,
        load_scenario(assets_folder() / "scenarios/battle.toml", *engine::shipped_rules()).value());
    show(state, film(setup, 2 * engine::kTicksPerSecond), {}, kNaturalZoomStep);
}

void great_battle(benchmark::State& state) {
    constexpr std::string_view kScenario = R"(
        size = [64, 64]
        reveal = "all"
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
    use_scenario(setup, parse_scenario(kScenario, *engine::shipped_rules()).value());
    show(state, film(setup, 2 * engine::kTicksPerSecond), {}, 0);
}

/// At 1,800 pixels a second across, over woods in the fog.
void scrolling(benchmark::State& state) {
    engine::MatchSetup setup{.seed = 1,
                             .map = engine::MapType::Forest,
                             .map_size = engine::MapSize::Large,
                             .reveal = engine::Reveal::Explored};
    add_seat(setup, engine::Controller::Person);
    add_seat(setup, engine::Controller::Person);
    show(state, film(setup, 0), {30, 15}, kNaturalZoomStep);
}

void at_both_sizes(benchmark::internal::Benchmark* run) {
    run->Args({1280, 720})->Args({1920, 1080})->Iterations(kFrames)->Unit(benchmark::kMillisecond);
}

BENCHMARK(battle)->Apply(at_both_sizes);
BENCHMARK(great_battle)->Apply(at_both_sizes);
BENCHMARK(scrolling)->Apply(at_both_sizes);

} // namespace
} // namespace cohort::game

int main(int argc, char** argv) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 0);
    SDL_setenv("COHORT_RENDERER", "software", 0);
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
