#include <csignal>

#include <gtest/gtest.h>

#include "tests/e2e/support/game.hpp"

namespace cohort::test {
namespace {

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

    /// At the pace of a person.
    void tap(const std::string& key) {
        EXPECT_EQ(Process({"xdotool", "key", key, "sleep", "0.3"}, environment_).wait(), 0);
    }

private:
    Process server_{
        Arguments{"Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1024x600x24"}};
    Environment environment_{{"DISPLAY", ":" + server_.await_line("")}};
};

TEST(MainMenu, EnterLeadsIntoAMatchAgainstABot) {
    Desktop desktop;
    Launch launch{.environment = desktop.environment()};
    // On X11, SDL loads D-Bus and never shuts it down.
    launch.environment["LSAN_OPTIONS"] =
        "suppressions=" + launch.home->write("leaks", "leak:libdbus-1.so\n").string();
    Game game{{"--local", "--name", "Ann", "--window", "1024x600", "--report",
               *launch.home / "report.json", "--screenshot", *launch.home / "last.png"},
              launch};
    ASSERT_TRUE(eventually([&] {
        desktop.tap("Return");
        return !game.running() || !game.match_file().empty();
    }));
    ASSERT_TRUE(eventually([&] {
        Game replay{{"replay", game.match_file(), "--verify"}};
        return !game.running() || (replay.wait() == 0 && replay.report().at("seconds") >= 1);
    }));
    game.signal(SIGTERM);
    ASSERT_EQ(game.wait(), 0) << game.errors();

    nlohmann::json report = game.report();
    ASSERT_TRUE(report["hashes"].contains("1")) << report;
    EXPECT_GT(report["frames"].get<int>(), 0);
    EXPECT_TRUE(launch.home->read("last.png").starts_with("\x89PNG"));
    ASSERT_EQ(report["players"].size(), 2U);
    EXPECT_EQ(report["players"][0]["name"], "Ann");
    EXPECT_EQ(report["players"][1]["name"], "Bot 2 (normal)");
}

} // namespace
} // namespace cohort::test
