// COHORT_MONKEY_INPUTS is how many inputs to give in all, COHORT_MONKEY_ROUND how many in each
// round, and COHORT_MONKEY_SEED the first round's seed. docs/internals/building.md tells more.

#include "tests/e2e/monkey/monkey.hpp"

#include <cstdlib>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "game/base/system/system.hpp"
#include "tests/e2e/monkey/screens.hpp"
#include "tests/e2e/monkey/starts.hpp"
#include "tests/e2e/monkey/supervisor.hpp"

namespace cohort::test {
namespace {

int number_in(const char* variable, int usual) {
    const char* value = std::getenv(variable);
    return value != nullptr ? std::stoi(value) : usual;
}

void play_round(int seed, int inputs, Journal& journal) {
    const Start& start = monkey_starts()[seed % monkey_starts().size()];
    journal.note(fmt::format("go to {}", start.screen));
    Dice dice{static_cast<std::uint64_t>(seed)};
    Scene scene{dice};
    start.go_there(scene);
    Player& player = *scene.player;
    player.until([&] { return screen_of(player) == start.screen; });
    Monkey monkey{player, dice, journal};
    monkey.play(inputs);
    monkey.find_the_way_out();
    journal.note("close the window");
}

TEST(Monkey, NoInputCrashesHangsOrTrapsThePlayer) {
    constexpr int kMostFailures = 10;
    const int starts = static_cast<int>(monkey_starts().size());
    const int round = number_in("COHORT_MONKEY_ROUND", 150);
    const int wanted = number_in("COHORT_MONKEY_INPUTS", starts * round);
    const int first_seed = number_in("COHORT_MONKEY_SEED", 0);

    std::map<std::string, int> by_screen;
    int given = 0;
    int seed = first_seed;
    for (int failures = 0; given < wanted && failures < kMostFailures; ++seed) {
        const Verdict verdict =
            supervise([&](Journal& journal) { play_round(seed, round, journal); });
        given += verdict.inputs;
        for (const auto& [screen, inputs] : verdict.inputs_by_screen) {
            by_screen[screen] += inputs;
        }
        if (!verdict.failure.empty()) {
            ++failures;
            ADD_FAILURE() << fmt::format(
                "Seed {0}: {1}\nTo run it again: COHORT_MONKEY_SEED={0} COHORT_MONKEY_ROUND={2} "
                "COHORT_MONKEY_INPUTS=1 {3} --gtest_filter='Monkey.*'",
                seed, verdict.failure, round, game::os::program_path().string());
        }
    }

    fmt::print("{} inputs, with seeds {} to {}\n", given, first_seed, seed - 1);
    for (const auto& [screen, inputs] : by_screen) {
        fmt::print("{:9} {}\n", inputs, screen);
    }
    if (wanted >= starts * round) {
        for (const Start& start : monkey_starts()) {
            EXPECT_TRUE(by_screen.contains(std::string{start.screen}))
                << start.screen << " was never reached";
        }
    }
}

} // namespace
} // namespace cohort::test
