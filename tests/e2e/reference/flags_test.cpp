// Flags whose effect is not already part of a longer story in another folder.

#include <csignal>

#include "tests/e2e/support/internet.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json solo_report(const Arguments& flags) {
    return Ran{Arguments{"play", "--headless", "--seed", "1"} + flags}.report();
}

TEST(Flags, AHandicapAboveAHundredGathersMore) {
    const auto gathered = [](const char* handicaps) {
        const json report = solo_report(
            {"--bot", "normal", "--ai", "idle", "--seconds", "90", "--handicap", handicaps});
        return report.at("players").at(0).at("gathered").get<int>();
    };
    const int usual = gathered("100,200");

    EXPECT_GT(gathered("200"), usual);
    EXPECT_LT(gathered("50"), usual);
}

TEST(Flags, RevealDecidesWhatASeatKnowsOfAFarCorner) {
    const ScratchFolder folder;
    const auto scenario = folder.write("alone.toml", R"(
victory = "none"
size = [64, 64]
units = [{seat = 1, kind = "villager", at = [2, 2]}]
)");
    const auto teller = folder.write(
        "teller.lua", "function think(view) error('it is ' .. view.fog{x = 60, y = 60}) end");
    for (const auto& [reveal, fog] : {std::pair{"normal", "it is unexplored"},
                                      {"explored", "it is explored"},
                                      {"all", "it is visible"}}) {
        Game game{{"play", "--headless", "--scenario", scenario, "--bot", teller, "--seconds", "3",
                   "--reveal", reveal}};
        EXPECT_EQ(game.wait(), 0);
        EXPECT_THAT(game.errors(), HasSubstr(fog));
    }
}

TEST(Flags, NobodyFallsDuringATreaty) {
    const ScratchFolder folder;
    const auto scenario = folder.write("ambush.toml", R"(
victory = "none"
size = [16, 16]
units = [{seat = 1, kind = "knight", count = 4, at = [7, 8]},
         {seat = 2, kind = "spearman", at = [9, 8]}]
)");
    const auto lost_by = [&](const char* second) {
        return solo_report({"--scenario", scenario, "--treaty", "1", "--seconds", second})
            .at("players")
            .at(1)
            .at("units_lost");
    };

    EXPECT_EQ(lost_by("59"), 0);
    EXPECT_EQ(lost_by("90"), 1);
}

TEST(Flags, TheSeedAndTheAgeAreInTheReport) {
    const json report = solo_report({"--age", "3", "--seconds", "1"});

    EXPECT_EQ(report.at("seed"), 1);
    EXPECT_EQ(report.at("players").at(1).at("age"), 3);
}

TEST(Flags, TheHostsSpeedAndDelayHoldForAJoiner) {
    Game ann{hosting(2, {"--speed", "400", "--turn-ms", "200", "--delay", "3"})};
    Seated bob{ann, "Bob", {"--seconds", "4"}};
    ann.await_line("Bob left");
    ann.signal(SIGTERM);

    EXPECT_EQ(bob.report().at("net").at("delay"), 3);
    // Four seconds of the game's clock are 20 turns at the usual speed, and 5 at this one.
    const json turn = ann.report().at("net").at("kicked").at(0).at("turn");
    EXPECT_GE(turn, 5);
    EXPECT_LT(turn, 20);
}

TEST(Flags, AServerSaysWhatLimitsItRunsWith) {
    Game server{{"serve", "--local", "--port", "0", "--max-lobbies", "7", "--max-per-address", "9",
                 "--max-memory", "33"}};
    server.await_line("port: ");
    server.signal(SIGTERM);

    EXPECT_EQ(server.wait(), 0);
    EXPECT_THAT(server.output(), HasSubstr("max_lobbies=7 max_per_address=9 max_memory_mib=33"));
}

using FlagsOnTheInternet = NeedsInternet;

TEST_F(FlagsOnTheInternet, ALocalGameNeitherHearsNorCallsAnotherMachine) {
    const Internet net;
    Game ann{hosting(2, {"--seconds", "1"}), net.on("a1")};
    const std::string on_the_lan = "192.168.1.11:" + ann.await_line("port: ");
    Game neighbour{{"join", on_the_lan, "--headless", "--port", "0"}, net.on("a2")};
    neighbour.await_line("port: ");
    Game shy{joining(on_the_lan, "Cy"), net.on("a2")};
    expect_refusal(shy, 1, "is not on this machine");
    Game bob{joining(ann.address(), "Bob", {"--seconds", "1"}), net.on("a1")};

    EXPECT_EQ(bob.report().at("seat"), 2) << bob.errors();
    EXPECT_THAT(neighbour.output(), testing::Not(HasSubstr("lobby")));
}

TEST_F(FlagsOnTheInternet, OneHomeGetsNoMoreThanItsShareOfAServer) {
    const Internet net;
    Game server{{"serve", "--max-per-address", "4"}, net.on("server")};
    server.await_line("port: ");
    const Arguments host{"host", "--headless", "--server", Internet::kServer, "--name"};

    const Game ann{host + Arguments{"Ann"}, net.on("a1")};
    server.await_words("is listed as: Ann");
    const Game abe{host + Arguments{"Abe"}, net.on("a2")};
    server.await_words("its address has too many");
    const Game bob{host + Arguments{"Bob"}, net.on("b1")};
    server.await_words("is listed as: Bob");
}

} // namespace
} // namespace cohort::test
