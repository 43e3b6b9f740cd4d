// The whole program, as a player meets it: the CPU time from launch to the menu and on to a match,
// and the most memory resident while two bots fight it out under a camera that roams and zooms.
//
//     bench_evening [WIDTHxHEIGHT [MINUTES]]

#include <ctime>

#include <fmt/core.h>
#include <sys/resource.h>

#include "game/render/drawing/decorations.hpp"
#include "tests/e2e/player/player.hpp"

namespace cohort::test {
namespace {

double cpu_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

void launch_into_a_match(const std::string& size) {
    Player ann{{"--local", "--window", size}};
    std::ignore = ann.picture();
    fmt::print("launch to the menu: {:.2f} s\n", cpu_seconds());

    const double before = cpu_seconds();
    ann.press("Single player");
    std::ignore = ann.picture();
    ann.press("Start");
    ann.await_match();
    std::ignore = ann.picture();
    fmt::print("menu to a match: {:.2f} s\n", cpu_seconds() - before);
}

void watch_a_match(const std::string& size, int minutes) {
    Player ann{{"play", "--local", "--window", size, "--seed", "1", "--bot", "hard", "--ai", "hard",
                "--reveal", "all"}};
    ann.await_match();
    const engine::Tick end = minutes * 60 * engine::kTicksPerSecond;
    for (std::size_t look = 0; ann.view().tick < end && !ann.view().outcome.over(); ++look) {
        ann.wait(std::chrono::seconds{3});
        const std::vector<engine::UnitView>& units = ann.view().units;
        ann.hud().camera.look_at(game::world_point(units[look * 7 % units.size()].position));
        ann.hud().camera.set_zoom_step(static_cast<int>(look % game::kZoomSteps.size()));
        std::ignore = ann.picture();
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("most resident in {} game seconds: {} MiB\n",
               ann.view().tick / engine::kTicksPerSecond, usage.ru_maxrss / 1024);
}

} // namespace
} // namespace cohort::test

int main(int count, char** words) {
    const std::string size = count > 1 ? words[1] : "1280x720";
    cohort::test::launch_into_a_match(size);
    cohort::test::watch_a_match(size, count > 2 ? std::stoi(words[2]) : 30);
}
