#include <csignal>

#include <gtest/gtest.h>

#include "tests/e2e/support/game.hpp"

namespace cohort::test {
namespace {

using namespace std::chrono_literals;

/// An X server of the test's own, with a keyboard.
class Desktop {
public:
    Desktop() = default;
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop() {
        server_.signal(SIGTERM);
        std::ignore = eventually([this] { return !server_.running(); });
    }

    [[nodiscard]] const Environment& environment() const { return environment_; }

    int xdotool(const Arguments& arguments) {
        return Process{Arguments{"xdotool"} + arguments, environment_}.wait();
    }

private:
    Process server_{
        Arguments{"Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1024x600x24"}};
    Environment environment_{{"DISPLAY", ":" + server_.await_line("")}};
};

/// Opens the main menu, presses Enter again and again for a while, and asks for the report.
nlohmann::json press_enter_for(Desktop& desktop, std::chrono::seconds time) {
    Launch launch{.environment = desktop.environment()};
    // On X11, SDL loads D-Bus and never shuts it down.
    launch.environment["LSAN_OPTIONS"] =
        "suppressions=" + launch.home->write("leaks", "leak:libdbus-1.so\n").string();
    Game game{{"--local", "--name", "Ann", "--window", "1024x600", "--report",
               *launch.home / "report.json"},
              launch};
    EXPECT_TRUE(eventually(
        [&] { return !game.running() || desktop.xdotool({"search", "--name", "Cohort"}) == 0; }));
    const auto end = std::chrono::steady_clock::now() + time;
    while (std::chrono::steady_clock::now() < end) {
        desktop.xdotool({"key", "Return", "sleep", "0.3"});
    }
    game.signal(SIGTERM);
    EXPECT_EQ(game.wait(), 0) << game.errors();
    return game.report();
}

TEST(MainMenu, EnterLeadsIntoAMatchAgainstABot) {
    Desktop desktop;
    // Only the report tells that the match has begun, so a slow machine gets longer tries.
    nlohmann::json report;
    for (auto time = 4s; time < kPatience && !report["hashes"].contains("1") && !HasFailure();
         time *= 3) {
        report = press_enter_for(desktop, time);
    }

    ASSERT_TRUE(report["hashes"].contains("1")) << report;
    EXPECT_GT(report["frames"].get<int>(), 0);
    ASSERT_EQ(report["players"].size(), 2U);
    EXPECT_EQ(report["players"][0]["name"], "Ann");
    EXPECT_EQ(report["players"][1]["name"], "Bot 2 (normal)");
}

} // namespace
} // namespace cohort::test
