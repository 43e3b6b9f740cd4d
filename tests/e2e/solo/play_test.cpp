#include <algorithm>
#include <csignal>

#include <gmock/gmock.h>

#include "game/base/files/folders.hpp"
#include "tests/e2e/support/game.hpp"

namespace cohort::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const Arguments kPlay{"play", "--headless"};

std::string shipped_scenario(const char* name) {
    return game::assets_folder() / "scenarios" / name;
}

json played(const Arguments& flags) {
    Ran game{kPlay + flags};
    EXPECT_EQ(game.errors(), "");
    return game.report();
}

TEST(Solo, ABotBeatsAnIdleSeatTheSameWayEachTime) {
    const Arguments match = kPlay + Arguments{"--bot", "normal", "--ai", "idle", "--seed", "1"};
    Game first{match};
    Game second{match};
    const json report = first.report();

    EXPECT_EQ(first.wait(), 0) << first.errors();
    EXPECT_EQ(report["winners"], json{1});
    EXPECT_THAT(first.output(), HasSubstr("Seat 1 (Player 1) wins"));
    EXPECT_EQ(report["hashes"], second.report()["hashes"]);
    EXPECT_GT(report["players"][0]["gathered"], 0);
    EXPECT_GT(report["players"][0]["commands"], 0);
    EXPECT_LE(report["peak_units"], 250);
}

TEST(Solo, TheReportTellsOfTheScenarioAsPlayed) {
    const ScratchFolder folder;
    const auto scenario = folder.write("walk.toml", R"(
victory = "none"
size = [20, 20]
units = [{seat = 1, kind = "villager", at = [2, 3], group = "walker"}]
orders = [{second = 0, group = "walker", order = "move", to = [12, 3]}]
)");
    const json report = played({"--scenario", scenario, "--seconds", "20", "--name", "花子 %s"});

    EXPECT_EQ(report["seat"], 1);
    EXPECT_EQ(report["seconds"], 20.0);
    EXPECT_EQ(report["frames"], 0);
    EXPECT_EQ(report["peak_units"], 1);
    EXPECT_EQ(report["winners"], json::array());
    EXPECT_EQ(report["hashes"].size(), 20U);
    EXPECT_NE(report["hashes"].at("1"), report["hashes"].at("20"));
    EXPECT_EQ(report["players"].size(), 1U) << "a scenario has no opponent unless given one";
    EXPECT_EQ(report["players"][0]["name"], "花子 %s");
    const json& unit = report["units"].at(0);
    EXPECT_EQ(unit["seat"], 1);
    EXPECT_EQ(unit["kind"], "villager");
    EXPECT_EQ(unit["group"], "walker");
    EXPECT_EQ(unit["idle"], true);
    EXPECT_NEAR(unit["x"], 12.5, 0.2);
    EXPECT_NEAR(unit["y"], 3.5, 0.2);
    EXPECT_NEAR(unit["walked"], 10, 0.3);
    EXPECT_EQ(report["net"]["turn_ms"], 50);
    EXPECT_EQ(report["net"]["delay"], 2);
    EXPECT_EQ(report["net"]["stalls"], 0);
    EXPECT_EQ(report["net"]["peers"], json::array());
}

TEST(Solo, EachMatchFlagGivesAnotherWorld) {
    const Arguments base{"--seconds", "1", "--ai", "idle"};
    std::vector<json> hashes{played(base + Arguments{"--seed", "2"})["hashes"]};
    for (const Arguments& flag : std::vector<Arguments>{{},
                                                        {"--map", "forest"},
                                                        {"--map", "river"},
                                                        {"--map", "highlands"},
                                                        {"--map", "arena"},
                                                        {"--size", "large"},
                                                        {"--victory", "regicide"},
                                                        {"--resources", "rich"},
                                                        {"--age", "2"}}) {
        const json hash = played(base + Arguments{"--seed", "1"} + flag)["hashes"];
        EXPECT_THAT(hashes, testing::Not(testing::Contains(hash))) << testing::PrintToString(flag);
        hashes.push_back(hash);
    }
}

TEST(Solo, TeamsWinTogetherByScoreAtTheTimeLimit) {
    const json report =
        played({"--seed", "3", "--bot", "normal", "--ai", "idle,idle,idle", "--teams", "1,2,1,2",
                "--civ", "norrvik,random", "--victory", "score", "--time-limit", "2"});

    EXPECT_EQ(report["winners"], (json{1, 3}));
    EXPECT_NEAR(report["seconds"], 120, 1);
    EXPECT_EQ(report["players"][0]["civilisation"], "norrvik");
    EXPECT_EQ(report["players"][3]["seat"], 4);
    EXPECT_EQ(report["players"][3]["team"], 2);
}

TEST(Solo, TheUnitLimitIsSharedBetweenSeats) {
    const json report = played({"--seed", "1", "--bot", "hard", "--ai", "hard", "--max-units", "16",
                                "--seconds", "1800", "--treaty", "60"});
    EXPECT_EQ(report["peak_units"], 16);
    EXPECT_EQ(std::ranges::count_if(report["units"], [](const json& u) { return u["seat"] == 1; }),
              8);
}

TEST(Solo, AModChangesTheGameWithNoRebuild) {
    const ScratchFolder mod;
    mod.write("tough.toml", "\xEF\xBB\xBF[units.spearman]\r\nhit_points = 777.0\r\n");
    const json report = played(
        {"--rules", mod.path(), "--scenario", shipped_scenario("gap.toml"), "--seconds", "1"});
    EXPECT_EQ(report["units"].at(0)["hp"], 777);
}

TEST(Solo, ABrokenOpponentIsStoppedWithItsLineAndTheMatchGoesOn) {
    const ScratchFolder folder;
    for (const std::string line : {"x = = 1", "error('on purpose')", "while true do end",
                                   "local s = 'x' while true do s = s .. s end", "io.open('x')"}) {
        const auto script = folder.write("broken.lua", "function think()\n" + line + "\nend\n");
        Game game{kPlay + Arguments{"--ai", script, "--bot", "hard", "--seconds", "20"}};

        EXPECT_EQ(game.wait(), 0) << line;
        EXPECT_THAT(game.errors(), HasSubstr("broken.lua:2"));
        EXPECT_EQ(game.report()["seconds"], 20);
        EXPECT_GT(game.report()["players"][0]["commands"], 0);
    }
}

TEST(Solo, ASignalEndsTheMatchWithAReport) {
    const ScratchFolder folder;
    // The script's failure shows that the match is under way.
    const auto script = folder.write("broken.lua", "function think()\n error('on purpose')\nend\n");
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        Game game{kPlay + Arguments{"--scenario", shipped_scenario("gap.toml"), "--bot", script}};
        ASSERT_TRUE(eventually([&] { return !game.errors().empty(); }));
        game.signal(signal);

        EXPECT_EQ(game.wait(), 0);
        EXPECT_THAT(game.errors(), HasSubstr("broken.lua:2"));
        EXPECT_EQ(game.report()["units"].size(), 60U);
    }
}

TEST(Window, DrawsABattleAndSavesItsLastFrame) {
    const ScratchFolder folder;
    Game game{{"play", "--scenario", shipped_scenario("battle.toml"), "--seconds", "2", "--overlay",
               "--window", "1024x600", "--screenshot", folder / "last.png"},
              {.environment = {{"SDL_VIDEODRIVER", "dummy"}}}};

    ASSERT_EQ(game.wait(), 0) << game.errors();
    EXPECT_GT(game.report()["frames"], 0);
    const std::string png = folder.read("last.png");
    ASSERT_GT(png.size(), 200'000U) << "a blank picture would compress to far less";
    EXPECT_EQ(png.substr(12, 12), std::string("IHDR\0\0\x04\0\0\0\x02\x58", 12));
}

} // namespace
} // namespace cohort::test
