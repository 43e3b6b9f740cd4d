#include <gtest/gtest.h>

#include "tests/e2e/support/game.hpp"

namespace cohort::test {
namespace {

const Arguments kPlay{"play", "--headless"};

void expect_one_message(const Arguments& arguments, int status, const std::string& cause) {
    Game game{arguments};
    expect_refusal(game, status, cause);
}

TEST(Mistakes, ABadFlagGetsOneMessageThatNamesIt) {
    const std::vector<std::pair<Arguments, std::string>> cases{
        {{"fly"}, "'fly'"},
        {kPlay + Arguments{"--colour"}, "'--colour'"},
        {kPlay + Arguments{"--seed"}, "--seed"},
        {kPlay + Arguments{"--seed", "-1"}, "--seed: expected a whole number"},
        {kPlay + Arguments{"--seconds", "nan"}, "--seconds: expected a number"},
        {kPlay + Arguments{"--map", "moon"}, "plains, forest, river, highlands, arena"},
        {kPlay + Arguments{"--max-units", "2001"}, "to 2000"},
        {kPlay + Arguments{"--ai", "brutal"}, "there is no bot 'brutal'"},
        {kPlay + Arguments{"--ai", "easy,,easy"}, "empty item"},
        {kPlay + Arguments{"--ai", "idle,idle,idle,idle,idle,idle,idle,idle"}, "at most 8 seats"},
        {kPlay + Arguments{"--civ", "rome"}, "--civ: expected one of"},
        {kPlay + Arguments{"--teams", "1,2,3"}, "--teams names 3 seats"},
        {kPlay + Arguments{"--age", "4"}, "age"},
        {kPlay + Arguments{"--screenshot", "a.png"}, "needs a window"},
        {{"play", "--window", "1280"}, "--window: expected a size"},
        {{"host", "--local", "--turn-ms", "75"}, "a multiple of 50"},
        {{"host", "--local", "--fault", "loss=101"}, "--fault: loss: expected a number"},
        {{"host", "--local", "--fault", "smoke=1"}, "no such fault"},
        {{"join", "--local", "--spectate", "--bot", "easy"}, "cannot go with --spectate"},
    };
    for (const auto& [arguments, cause] : cases) {
        expect_one_message(arguments, 2, cause);
    }
}

TEST(Mistakes, ABadFileGetsOneMessageThatNamesIt) {
    const ScratchFolder folder;
    const auto typo = folder.write("typo.toml", "size = [9, 9]\nvictroy = 'none'\n");
    expect_one_message(kPlay + Arguments{"--scenario", typo}, 2, "typo.toml:2");
    expect_one_message(kPlay + Arguments{"--scenario", folder / "gone.toml"}, 2, "gone.toml");
    expect_one_message(kPlay + Arguments{"--rules", folder / "nowhere"}, 2, "nowhere");
    expect_one_message(kPlay + Arguments{"--bot", folder / "gone.lua"}, 2, "gone.lua");
    expect_one_message(kPlay + Arguments{"--report", folder / "nowhere/r.json"}, 2, "cannot write");
}

TEST(Mistakes, AMistakeLeavesAnEarlierReportAlone) {
    const ScratchFolder folder;
    const auto report = folder.write("report.json", "earlier");
    expect_one_message(kPlay + Arguments{"--ai", "brutal", "--report", report}, 2, "brutal");
    EXPECT_EQ(folder.read("report.json"), "earlier");
}

TEST(Mistakes, AMissingDisplayIsNamed) {
    expect_one_message({"play"}, 1, "display");
    expect_one_message({"--local"}, 1, "display");
}

} // namespace
} // namespace cohort::test
