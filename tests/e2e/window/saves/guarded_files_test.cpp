// Files that the window opens only in part, or not yet.

#include <chrono>
#include <csignal>
#include <filesystem>

#include <gmock/gmock.h>

#include "tests/e2e/player/player.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

constexpr const char* kQuestion = "Run someone else's script?";

/// Its script shows that it has run by failing.
struct SomeoneElsesSave : testing::Test {
    ScratchFolder folder;
    std::string script = folder.write("theirs.lua", "function think() error('it runs') end");
    Ran other{{"play", "--headless", "--seconds", "0", "--ai", script}};
    Arguments loading{"play", "--load", other.match_file(), "--seconds", "600"};
};

TEST_F(SomeoneElsesSave, ItsScriptRunsOnceThePlayerAgrees) {
    Player ann{loading};
    ann.await(kQuestion);
    ann.wait(std::chrono::seconds{3});
    ann.screenshot("script-question");
    EXPECT_THAT(ann.clipped(), testing::IsEmpty());
    EXPECT_FALSE(ann.sees("it runs"));

    // The button is dead for a moment, against a stray click.
    ann.until([&] {
        ann.press("Run it");
        return !ann.sees(kQuestion);
    });
    ann.until([&] { return ann.sees("it runs"); });
}

TEST_F(SomeoneElsesSave, NormalPlaysOnIfThePlayerDeclines) {
    Player ann{loading};
    ann.await(kQuestion);
    ann.press("Keep normal");
    ann.wait(std::chrono::seconds{3});
    EXPECT_FALSE(ann.sees(kQuestion));
    EXPECT_FALSE(ann.sees("it runs"));
}

TEST_F(SomeoneElsesSave, AScriptThatThePlayerOncePickedIsTheirOwn) {
    const Launch launch;
    launch.home->write("config/cohort/settings.toml", "scripts = ['" + script + "']");
    Player ann{loading, launch};
    ann.until([&] { return ann.sees("it runs"); });
    EXPECT_FALSE(ann.sees(kQuestion));
}

TEST(RunningMatch, TheBrowserOpensItOnlyOnceItsPlayerHasLeft) {
    Game playing{hosting(1)};
    ASSERT_TRUE(eventually(
        [&] { return Game{{"replay", playing.match_file(), "--headless"}}.wait() == 0; }));
    Player ann{{"--local"}, {.home = playing.home()}};
    ann.open_browser();
    ann.await("Being played");
    ann.screenshot("browser-in-play");
    EXPECT_TRUE(ann.sees("You are still playing this network match"));
    for (const char* button : {"Watch", "Play on", "Host", "Keep"}) {
        ann.press(button);
    }
    ann.tap(SDL_SCANCODE_RETURN);
    EXPECT_TRUE(ann.sees("Being played"));
    EXPECT_FALSE(std::filesystem::exists(*playing.home() / "data/cohort/saves"));

    playing.signal(SIGTERM);
    playing.wait();
    ann.press("Back");
    ann.open_browser();
    ann.press("Watch");
    ann.await("Take over");
}

} // namespace
} // namespace cohort::test
