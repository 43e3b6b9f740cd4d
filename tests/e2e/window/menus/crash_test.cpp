#include <csignal>

#include "game/base/version.hpp"
#include "tests/e2e/player/menus.hpp"

namespace cohort::test {
namespace {

/// A home in which a headless match has crashed.
Launch after_a_crash() {
    Launch launch;
    Game game{{"host", "--local", "--headless", "--port", "0", "--players", "2"}, launch};
    game.await_line("port: ");
    game.signal(SIGABRT);
    EXPECT_EQ(game.wait(), 128 + SIGABRT);
    return launch;
}

TEST(Crash, TheNextHeadlessStartSaysOnceWhereTheBacktraceIs) {
    const Launch launch = after_a_crash();
    const Arguments play{"play", "--headless", "--seconds", "1"};
    EXPECT_EQ((Ran{{"--version"}, launch}.errors()), "");
    EXPECT_THAT((Ran{play, launch}.errors()),
                testing::HasSubstr((*launch.home / "data/cohort/cohort.log").string()));
    EXPECT_EQ((Ran{play, launch}.errors()), "");
    EXPECT_THAT(launch.home->read("data/cohort/cohort.log"),
                testing::HasSubstr("Cohort " + std::string{game::version()} + " crashed: SIGABRT"));
}

TEST(Crash, TheNextWindowSaysOnceWhereTheBacktraceIs) {
    const Launch launch = after_a_crash();
    {
        Player ann{{"--local"}, launch};
        ann.await((*launch.home / "data/cohort/cohort.log").string());
        ann.screenshot("crash");
        ann.press("OK");
        ann.await("Single player");
    }
    const Player ann{{"--local"}, launch};
    EXPECT_TRUE(ann.sees("Single player"));
    EXPECT_THAT(launch.home->read("data/cohort/cohort.log"), testing::HasSubstr("crashed"));
}

} // namespace
} // namespace cohort::test
