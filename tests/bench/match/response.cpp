// How soon a unit is seen to obey: four whole peers and 250 units on the virtual network, drawing
// sixty frames a second. An order goes to a resting unit at a random moment, and is timed to the
// first frame that draws the unit walking, and to the first that draws it a pixel from where it
// stood. The virtual clock stands still while a peer computes, so the CPU time of taking the order
// and predicting is added.

#include <algorithm>
#include <cmath>
#include <ctime>
#include <numeric>

#include <fmt/core.h>

#include "engine/view/view.hpp"
#include "tests/game/support/virtual_match.hpp"

namespace cohort::game {
namespace {

using namespace std::chrono_literals;

constexpr int kOrders = 60;

/// Two seats fight all the while, so that predicting has work to do.
constexpr std::string_view kField = R"(
victory = "none"
size = [128, 128]
units = [
  {seat = 1, kind = "spearman", count = 1, at = [20, 20]},
  {seat = 1, kind = "archer", count = 61, at = [10, 110]},
  {seat = 2, kind = "archer", count = 62, at = [110, 10]},
  {seat = 3, kind = "ram", count = 63, at = [70, 100], group = "west"},
  {seat = 4, kind = "ram", count = 63, at = [110, 100], group = "east"},
]
orders = [
  {second = 0, group = "west", order = "patrol", to = [110, 100]},
  {second = 0, group = "east", order = "patrol", to = [70, 100]},
]
)";

/// A unit as it is drawn, in pixels.
struct Figure {
    float x = 0;
    float y = 0;
    bool walking = false;
};

std::string summary(std::vector<double> delays_ms) {
    std::ranges::sort(delays_ms);
    return fmt::format("mean {:3.0f} ms, worst {:3.0f}",
                       std::reduce(delays_ms.begin(), delays_ms.end()) / kOrders, delays_ms.back());
}

Figure drawn_at(const Frame& frame, engine::UnitId unit) {
    const engine::Vec from = frame.previous->find(unit)->position;
    const engine::Vec to = frame.view->find(unit)->position;
    float x = std::lerp(from.x.as<float>(), to.x.as<float>(), frame.blend);
    float y = std::lerp(from.y.as<float>(), to.y.as<float>(), frame.blend);
    bool walking = frame.view->find(unit)->activity == engine::Activity::Walking;
    if (const auto predicted = std::ranges::find(frame.predicted, unit, &PredictedUnit::id);
        predicted != frame.predicted.end()) {
        x = predicted->x;
        y = predicted->y;
        walking = predicted->walking;
    }
    return {32 * (x - y), 16 * (x + y), walking};
}

void measure(net::Duration round_trip, net::Duration jitter, double loss, bool predicting) {
    VirtualMatch match{scenario_plan(kField, 4),
                       {.link = {.delay = round_trip / 2, .jitter = jitter, .loss = loss}}};
    for (int seat = 1; seat <= 4; ++seat) {
        match.peer(seat).set_prediction(predicting && seat == 1);
    }
    match.run_for(10s);
    const engine::UnitId unit = match[1].frame.view->units.front().id;
    net::Dice dice{1};
    std::vector<double> walking_ms;
    std::vector<double> moved_ms;
    for (int order = 0; order < kOrders; ++order) {
        match.run_for(dice.between(1200ms, 1500ms));
        const Figure before = drawn_at(match[1].frame, unit);
        const net::Time given = match.now();
        const engine::Tile goal{static_cast<std::int32_t>(dice.between(0, 1) * 40),
                                static_cast<std::int32_t>(dice.between(0, 40))};
        const std::clock_t start = std::clock();
        match.peer(1).give(
            {.type = engine::CommandType::Move, .units = {unit}, .point = engine::centre_of(goal)});
        match.peer(1).simulate();
        const double cpu_ms = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        const auto moved = [&] {
            const Figure now = drawn_at(match[1].frame, unit);
            return std::hypot(now.x - before.x, now.y - before.y) >= 1;
        };
        std::ignore = match.run_until([&] { return drawn_at(match[1].frame, unit).walking; }, 5s);
        walking_ms.push_back(net::to_ms(match.now() - given) + cpu_ms);
        std::ignore = match.run_until(moved, 5s);
        moved_ms.push_back(net::to_ms(match.now() - given) + cpu_ms);
        match.peer(1).give({.type = engine::CommandType::Stop, .units = {unit}});
    }
    fmt::print(
        "{:3.0f} ms ±{:<2.0f} {:2.0f}% loss, prediction {:3}: walks {}; has moved {} ({} units)\n",
        net::to_ms(round_trip), net::to_ms(jitter), 100 * loss, predicting ? "on" : "off",
        summary(walking_ms), summary(moved_ms), match.peer(1).report().units.size());
}

} // namespace
} // namespace cohort::game

int main() {
    using namespace std::chrono_literals;
    for (const bool predicting : {true, false}) {
        cohort::game::measure(40ms, 5ms, 0, predicting);
        cohort::game::measure(150ms, 15ms, 0.02, predicting);
        cohort::game::measure(300ms, 30ms, 0.10, predicting);
    }
}
