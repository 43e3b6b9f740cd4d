#pragma once

#include <algorithm>
#include <ctime>
#include <vector>

#include <SDL_stdinc.h>
#include <benchmark/benchmark.h>

#include "engine/rules/setup.hpp"
#include "game/base/files/folders.hpp"
#include "game/content/scenario_loader.hpp"
#include "game/platform/window.hpp"
#include "tests/engine/support/shipped_rules.hpp"

namespace cohort::game {

inline constexpr int kBenchmarkFrames = 600;

/// Makes a benchmark's Time column the mean CPU time of a frame, and adds that of the slowest.
class FrameTimes {
public:
    explicit FrameTimes(benchmark::State& state) : state_{state} {}

    void measure(auto draw_frame) {
        const std::clock_t start = std::clock();
        draw_frame();
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        state_.SetIterationTime(seconds);
        times_ms_.push_back(seconds * 1000);
    }

    void report() {
        state_.counters["first_ms"] = times_ms_.front();
        times_ms_.erase(times_ms_.begin());
        std::ranges::sort(times_ms_);
        state_.counters["p99_ms"] = times_ms_[times_ms_.size() * 99 / 100];
        state_.counters["worst_ms"] = times_ms_.back();
    }

private:
    benchmark::State& state_;
    std::vector<double> times_ms_;
};

inline void at_both_sizes(benchmark::internal::Benchmark* run) {
    run->Args({1280, 720})->Args({1920, 1080})->Iterations(kBenchmarkFrames);
    run->UseManualTime()->Unit(benchmark::kMillisecond);
}

/// A window of the benchmark's size, drawn without a GPU.
inline std::unique_ptr<Window> open_for(const benchmark::State& state) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 0);
    SDL_setenv("COHORT_RENDERER", "software", 0);
    return Window::open({.width = static_cast<int>(state.range(0)),
                         .height = static_cast<int>(state.range(1))})
        .value();
}

/// Two armies of 125 that fit one screen.
inline engine::MatchSetup battle_setup() {
    engine::MatchSetup setup;
    add_seat(setup, engine::Controller::Person);
    use_scenario(
        setup,
        load_scenario(assets_folder() / "scenarios/battle.toml", *engine::shipped_rules()).value());
    return setup;
}

} // namespace cohort::game
