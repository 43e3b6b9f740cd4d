// The CPU time of one frame of the world's picture without a GPU, from the first sight of a scene:
// unpacking sprites and making ground are part of it. Views are made beforehand.

#include <imgui.h>

#include "engine/sim/start.hpp"
#include "engine/sim/step.hpp"
#include "engine/view/view.hpp"
#include "game/render/drawing/art.hpp"
#include "game/render/drawing/noise.hpp"
#include "game/render/world_painter.hpp"
#include "tests/bench/render/frame_times.hpp"

namespace cohort::game {
namespace {

constexpr int kFramesPerTick = 3;

std::vector<Frame> film(const engine::MatchSetup& setup, engine::Tick first_tick) {
    engine::World world = engine::start_world(engine::shipped_rules(), setup);
    std::vector<Frame> frames;
    while (frames.size() < kBenchmarkFrames) {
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

/// Moves the camera before the frame of that number.
using Steer = std::function<void(Camera&, int)>;

/// Shows the frames in a window of the benchmark's size.
void show(
    benchmark::State& state, const std::vector<Frame>& frames, int zoom_step,
    const Steer& steer = [](Camera&, int) {}) {
    const auto window = open_for(state);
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

    FrameTimes times{state};
    std::size_t shown = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        steer(camera, static_cast<int>(shown));
        times.measure([&] {
            window->begin_frame();
            painter.paint(*ImGui::GetBackgroundDrawList(), camera, frames[shown++], decorations);
            window->end_frame();
        });
    }
    times.report();
    state.counters["units_at_end"] = static_cast<double>(frames.back().view->units.size());
}

void battle(benchmark::State& state) {
    show(state, film(battle_setup(), 2 * engine::kTicksPerSecond), kNaturalZoomStep);
}

/// Through every step and back, a step each half second, over the battle.
void zooming(benchmark::State& state) {
    show(state, film(battle_setup(), 2 * engine::kTicksPerSecond), kNaturalZoomStep,
         [](Camera& camera, int frame) {
             constexpr int kLast = static_cast<int>(kZoomSteps.size()) - 1;
             camera.set_zoom_step(
                 std::abs((frame / 30 + kLast + kNaturalZoomStep) % (2 * kLast) - kLast));
         });
}

std::vector<Frame> foggy_woods() {
    engine::MatchSetup setup{.seed = 1,
                             .map = engine::MapType::Forest,
                             .map_size = engine::MapSize::Large,
                             .reveal = engine::Reveal::Explored};
    add_seat(setup, engine::Controller::Person);
    add_seat(setup, engine::Controller::Person);
    return film(setup, 0);
}

/// At 1,800 pixels a second across.
void scrolling(benchmark::State& state) {
    show(state, foggy_woods(), kNaturalZoomStep, [](Camera& camera, int frame) {
        // Round a circle, so that the ground is always new and the map's edge is never met.
        const float angle = static_cast<float>(frame) / 70;
        camera.pan({30 * std::cos(angle), 15 * std::sin(angle - 0.8f)});
    });
}

/// To another part of the map twice a second, as by clicks on the minimap.
void jumping(benchmark::State& state) {
    const std::vector<Frame> frames = foggy_woods();
    const auto side = static_cast<float>(frames[0].view->land.width());
    show(state, frames, kNaturalZoomStep, [&](Camera& camera, int frame) {
        camera.look_at({side * (0.15f + 0.7f * chance(frame / 30, 0)),
                        side * (0.15f + 0.7f * chance(frame / 30, 1))});
    });
}

BENCHMARK(battle)->Apply(at_both_sizes);
BENCHMARK(zooming)->Apply(at_both_sizes);
BENCHMARK(scrolling)->Apply(at_both_sizes);
BENCHMARK(jumping)->Apply(at_both_sizes);

} // namespace
} // namespace cohort::game

BENCHMARK_MAIN();
