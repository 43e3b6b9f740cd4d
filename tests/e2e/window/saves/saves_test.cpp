#include <gmock/gmock.h>

#include "game/base/files/folders.hpp"
#include "net/session/status.hpp"
#include "tests/e2e/player/player.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using namespace std::chrono_literals;
using testing::IsEmpty;

std::string sample_file() {
    return game::assets_folder().parent_path() / "tests/game/records/samples/format-1.cohort";
}

TEST(Saves, AMatchIsSavedByNameAndByKeyAndComesBackEachWay) {
    Player ann{{"--local", "--name", "Ann"}};
    ann.press("Single player");
    ann.press("Start");
    ann.await_match();
    ann.wait(5s);
    ann.tap(SDL_SCANCODE_F10);
    ann.press("Save the match");
    ann.fill("save name", "100% mine/%s ##1");
    ann.screenshot("save");
    EXPECT_THAT(ann.clipped(), IsEmpty());
    const engine::Tick named = ann.view().tick;
    ann.press("Save");
    ann.await("Saved as “100% mine/%s ##1”.");

    ann.wait(10s);
    ann.tap(SDL_SCANCODE_P);
    ann.await("Paused");
    ann.wait(1s);
    const engine::Tick quick = ann.view().tick;
    ann.tap(SDL_SCANCODE_F9);
    ann.await("Saved as “Quick save”.");
    ann.screenshot("quick-saved");
    ann.tap(SDL_SCANCODE_P);
    ann.wait(20s);
    ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_F9);
    ann.await_match();
    EXPECT_EQ(ann.view().tick, quick);

    ann.press("Resume");
    ann.wait(4s);
    ann.tap(SDL_SCANCODE_F10);
    ann.press("Leave the match");
    const engine::Tick left = ann.view().tick;
    ann.press("Leave");
    ann.await("Continue");
    ann.screenshot("continue");
    ann.press("Continue");
    ann.await("Loaded and paused");
    EXPECT_NEAR(ann.view().tick, left, 40);

    ann.tap(SDL_SCANCODE_F10);
    ann.press("Leave the match");
    ann.press("Leave");
    ann.open_browser();
    ann.until([&] { return ann.sees("100% mine"); });
    ann.press("100% mine/%s ##1");
    ann.screenshot("browser");
    ann.press("Play on");
    ann.await("Loaded and paused");
    EXPECT_NEAR(ann.view().tick, named, 40);
    EXPECT_EQ(ann.quit(), 0);
}

TEST(Saves, ContinueBringsBackThePauseThatWasQuitIn) {
    const Launch launch;
    {
        Player ann{{"play", "--local"}, launch};
        ann.await_match();
        ann.wait(2s);
        ann.tap(SDL_SCANCODE_P);
        ann.await("Paused");
        ann.tap(SDL_SCANCODE_H);
        ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_1);
        ann.tap(SDL_SCANCODE_Q);
        ann.tap(SDL_SCANCODE_Q);
        ASSERT_EQ(ann.quit(), 0);
    }
    Player ann{{"--local"}, launch};
    ann.press("Continue");
    ann.await("Loaded and paused");
    ann.press("Resume");
    ann.wait(1s);
    ann.tap(SDL_SCANCODE_1);
    const engine::BuildingView centre = ann.buildings("town_centre").front();
    EXPECT_TRUE(ann.selection().contains(centre.id));
    EXPECT_THAT(centre.production.queue, testing::SizeIs(2));
}

TEST(Saves, ALoadedMatchWaitsForAPersonButNotForAScript) {
    const std::string file =
        std::filesystem::path{sample_file()}.replace_filename("format-1-cancels.cohort");
    const auto runs_on = [&](Arguments arguments) {
        arguments.insert(arguments.begin(), {"play", "--local", "--load", file});
        Player ann{arguments};
        ann.await_match();
        const engine::Tick first = ann.view().tick;
        ann.wait(1s);
        return ann.view().tick > first;
    };
    EXPECT_FALSE(runs_on({}));
    EXPECT_TRUE(runs_on({"--bot", "idle"}));
    EXPECT_TRUE(runs_on({"--seconds", "600"}));
}

TEST(Saves, TypingReplacesTheOfferedNameEachTimeAndEnterAnswersEachDialog) {
    Player ann{{"--local", "--name", "Ann"}};
    ann.press("Single player");
    ann.press("Start");
    ann.await_match();
    for (const std::string name : {"one", "two", "three"}) {
        ann.tap(SDL_SCANCODE_F10);
        ann.press("Save the match");
        ann.frames();
        ann.write(name);
        ann.tap(SDL_SCANCODE_RETURN);
        ann.await("Saved as");
        EXPECT_TRUE(ann.sees("Saved as “" + name + "”.")) << name;
        ann.wait(4s);
    }

    ann.tap(SDL_SCANCODE_F10);
    ann.press("Leave the match");
    ann.tap(SDL_SCANCODE_RETURN);
    ann.await("Your last match");
}

TEST(Saves, ContinueHostsANetworkMatchAgainInTheOldSeat) {
    Game ann{hosting(2, {"--seconds", "2"})};
    Seated before{ann, "Bob", {"--seconds", "2"}};
    ASSERT_EQ(before.wait(), 0);
    ASSERT_EQ(ann.wait(), 0);
    // As if he had played it himself.
    std::filesystem::rename(before.match_file(),
                            before.match_file().replace_filename("auto-1.cohort"));

    Player bob{{"--local", "--name", "Bob"}, {.home = before.home()}};
    bob.await("Continue");
    bob.press("Continue");
    bob.press("Open the lobby");
    bob.await("The match goes on from 0:02. A caretaker minds any empty seat.");
    bob.screenshot("continued-lobby");
    EXPECT_THAT(bob.clipped(), IsEmpty());
    bob.press("Start");
    bob.await_match();
    EXPECT_EQ(bob.hud().own_seat, engine::Seat{2});
    EXPECT_GE(bob.view().tick, 2 * engine::kTicksPerSecond);

    bob.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_F9);
    bob.until([&] { return bob.sees("To load a network match"); });
    EXPECT_EQ(bob.quit(), 0);
}

TEST(Saves, TheBrowserListsSearchesKeepsAndDeletes) {
    const Launch launch;
    const std::filesystem::path matches = *launch.home / "data/cohort/matches";
    std::filesystem::create_directories(matches);
    std::filesystem::copy(sample_file(), matches / "auto-1.cohort");
    launch.home->write("data/cohort/matches/junk.cohort", "Dear all,");
    Player ann{{"--local"}, launch};
    ann.open_browser();
    ann.until([&] { return ann.sees("Ann, Bob, Cy") && ann.sees("Does not open"); });
    EXPECT_TRUE(ann.sees("River"));
    EXPECT_TRUE(ann.sees(" won"));

    ann.press("junk");
    EXPECT_TRUE(ann.sees("not a Cohort match file"));
    ann.press("Delete");
    ann.press("Delete for good");
    EXPECT_FALSE(std::filesystem::exists(matches / "junk.cohort"));
    ann.until([&] { return ann.sees("auto-1.cohort"); });
    ann.press("Keep");
    EXPECT_FALSE(std::filesystem::is_empty(*launch.home / "data/cohort/saves"));

    ann.fill("search", "arena");
    ann.await("No match fits.");
    ann.fill("search", "bob");
    ann.until([&] { return ann.sees("Ann, Bob, Cy"); });
    ann.screenshot("browser-sample");
    ann.press("Watch");
    ann.await("Take over");
    EXPECT_EQ(ann.quit(), 0);
}

TEST(Viewer, OpensOnTheTownOfWhoeverRecorded) {
    // The opponent has the crowd.
    const Launch launch;
    const std::string file = *launch.home / "towns.cohort";
    const std::string towns = launch.home->write("towns.toml", R"(
size = [64, 64]
buildings = [{ seat = 1, kind = "town_centre", at = [50, 10] },
             { seat = 2, kind = "town_centre", at = [10, 50] }]
units = [{ seat = 2, kind = "villager", count = 9, at = [18, 50] }]
)");
    Game played{{"play", "--headless", "--seconds", "1", "--scenario", towns, "--record", file}};
    ASSERT_EQ(played.wait(), 0) << played.errors();

    Player ann{{"replay", file}};
    ann.await_match();
    ann.screenshot("viewer-opening");
    EXPECT_TRUE(ann.hud().layout.viewport.contains(ann.at(51, 11)));
}

TEST(Viewer, SeeksEitherWayChangesEyesShowsGraphsAndHandsOverASeat) {
    Player ann{{"replay", sample_file(), "--overlay"}};
    ann.press("Pause");
    const game::Rect timeline = ann.find("timeline");
    const auto seek = [&](float share) {
        const engine::Tick before = ann.view().tick;
        ann.click({timeline.x + share * timeline.width, timeline.centre().y});
        ann.until([&] { return std::abs(ann.view().tick - before) > 100; });
        return ann.view().tick;
    };
    const engine::Tick late = seek(0.8F);
    EXPECT_THAT(ann.hud().status.log, testing::Not(IsEmpty()));
    EXPECT_GT(ann.hud().status.stalls, 0U);
    EXPECT_LT(ann.hud().layout.clear.width, ann.hud().layout.window.width) << "the overlay is open";
    ann.screenshot("viewer-overlay");
    ann.tap(SDL_SCANCODE_F3);
    const engine::Tick early = seek(0.4F);
    EXPECT_NEAR(early, late / 2.0, 20);
    ann.tap(SDL_SCANCODE_L);
    ann.until([&] { return ann.view().tick == early + 200; });
    ann.tap(SDL_SCANCODE_J);
    ann.hud().preferences.keys.bind(game::KeyAction::SkipBack, {SDL_SCANCODE_K});
    ann.tap(SDL_SCANCODE_K);
    ann.until([&] { return ann.view().tick == early - 200; });
    for (int press = 0; press < 6; ++press) {
        ann.tap(SDL_SCANCODE_EQUALS);
    }
    EXPECT_TRUE(ann.sees("×32"));

    ann.press("Graphs");
    ann.await("Resources gathered");
    ann.screenshot("viewer-graphs");
    ann.press("Look at the map");
    ann.press("fog");
    ann.press("Bob");
    ann.until([&] { return !ann.view().all_seeing; });
    ann.screenshot("viewer");
    EXPECT_THAT(ann.clipped(), IsEmpty());

    ann.press("Take over");
    ann.screenshot("viewer-take-over");
    ann.press("Play on");
    ann.await_match();
    EXPECT_EQ(ann.hud().own_seat, engine::Seat{2});
    EXPECT_NEAR(ann.view().tick, early - 200, 40);
    ann.press("Resume");
    ann.wait(3s);
    EXPECT_TRUE(ann.hud().playing());
    EXPECT_EQ(ann.quit(), 0);
}

} // namespace
} // namespace cohort::test
