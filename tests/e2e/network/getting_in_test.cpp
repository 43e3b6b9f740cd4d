#include <csignal>

#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using nlohmann::json;

TEST(GettingIn, ACodeOrAGuestsAddressWillDoAndSeatsGoInOrderOfArrival) {
    const Arguments brief{"--seconds", "1"};
    Game ann{hosting(3, brief + Arguments{"--ai", "idle"})};
    std::string code = ann.await_line("invite: ");
    std::ranges::transform(code, code.begin(),
                           [](char c) { return c == '-' ? ' ' : std::tolower(c); });
    Game bob{joining(code, "Bob", brief + Arguments{"--port", "0"})};
    bob.await_line("You are in Ann's lobby");
    Game twin{joining("localhost:" + bob.await_line("port: "), "Bob", brief)};

    EXPECT_EQ(bob.report().at("seat"), 2);
    EXPECT_EQ(twin.report().at("seat"), 3);
    const json players = ann.report().at("players");
    ASSERT_EQ(players.size(), 4U);
    EXPECT_EQ(players[2].at("name"), "Bob (2)");
    EXPECT_EQ(expect_same_hashes(ann.report(), twin.report()), 1);
}

TEST(GettingIn, TheHostsRulesAndScenarioReachAJoiner) {
    const ScratchFolder files;
    const ScratchFolder mod;
    mod.write("units.toml", "[units.spearman]\nhit_points = 777\n");
    const auto scenario = files.write("duel.toml", R"(
        size = [16, 16]
        [[units]]
        seat = 2
        kind = "spearman"
        at = [8, 8]
    )");
    Game ann{hosting(2, {"--rules", mod.path(), "--scenario", scenario, "--seconds", "1"})};
    Seated bob{ann, "Bob", {"--seconds", "1"}};

    const json units = bob.report().at("units");
    ASSERT_EQ(units.size(), 1U);
    EXPECT_EQ(units[0].at("hp"), 777);
    EXPECT_EQ(expect_same_hashes(ann.report(), bob.report()), 1);
}

TEST(GettingIn, ThePasswordIsAskedOfPlayersAndOfLateSpectators) {
    const Arguments password{"--password", "open sesame"};
    Game ann{hosting(2, password)};
    Game guesser{joining(ann.address(), "Eve", {"--password", "open"})};
    expect_refusal(guesser, 1, "password is wrong");
    Game unaware{joining(ann.address(), "Eve")};
    expect_refusal(unaware, 1, "needs a password");

    Seated bob{ann, "Bob", password};
    bob.await_line("Entering the match");
    Game peeper{joining(ann.address(), "Eve", {"--spectate"})};
    expect_refusal(peeper, 1, "needs a password");
    Game prier{joining(ann.address(), "Eve", {"--spectate", "--password", "open"})};
    expect_refusal(prier, 1, "password is wrong");
    Game eye{joining(ann.address(), "Eye", password + Arguments{"--spectate", "--seconds", "1"})};
    EXPECT_EQ(eye.wait(), 0) << eye.errors();
}

TEST(GettingIn, ASpectatorWaitsInTheLobbyAndTakesNoSeat) {
    Game ann{hosting(2)};
    Game eye{joining(ann.address(), "Eye", {"--spectate", "--seconds", "2"})};
    ann.await_line("* Eye has come to watch");
    Seated bob{ann, "Bob"};
    EXPECT_EQ(eye.wait(), 0) << eye.errors();
    Game late{joining(ann.address(), "Cy")};
    expect_refusal(late, 1, "no seat");

    bob.signal(SIGTERM);
    EXPECT_EQ(bob.report().at("seat"), 2);
    EXPECT_EQ(eye.report().at("seat"), 0);
    EXPECT_GE(expect_same_hashes(eye.report(), bob.report()), 1);
}

TEST(GettingIn, AHostThatQuitsAtOnceStillDeliversTheStart) {
    Game ann{hosting(2, {"--seconds", "0", "--fault", "delay=300"})};
    Seated bob{ann, "Bob", {"--seconds", "0"}};
    EXPECT_EQ(bob.wait(), 0) << bob.errors();
    EXPECT_EQ(bob.report().at("seat"), 2);
}

TEST(GettingIn, ATakenPortIsAnError) {
    Game ann{hosting(2)};
    const std::string port = ann.await_line("port: ");
    Game second{{"host", "--local", "--headless", "--port", port}};
    expect_refusal(second, 1, "port " + port + " is in use");
    EXPECT_EQ(second.output(), "");
}

TEST(GettingIn, AHostThatDoesNotAnswerIsGivenUp) {
    // Frozen rather than gone, so that its port cannot become a stranger's.
    Game ann{hosting(2)};
    const std::string address = ann.address();
    ann.signal(SIGSTOP);
    Game bob{joining(address, "Bob")};
    expect_refusal(bob, 1, "nobody answers at " + address);
}

TEST(GettingIn, ABadTargetIsNamed) {
    Game ann{hosting(2)};
    std::string code = ann.await_line("invite: ");
    code.back() = code.back() == 'A' ? 'B' : 'A';
    Game typo{joining(code, "Bob")};
    expect_refusal(typo, 2, "typo");
    Game port{joining("localhost:99999", "Bob")};
    expect_refusal(port, 2, "port");
    Game nothing{{"join", "--local", "--headless"}};
    expect_refusal(nothing, 1, "no match to rejoin");
}

TEST(GettingIn, AMissingDisplayIsFoundBeforeAnyoneIsInvited) {
    Game ann{{"host", "--local", "--port", "0"}};
    expect_refusal(ann, 1, "display");
    EXPECT_EQ(ann.output(), "");
}

TEST(GettingIn, ASignalInTheLobbyIsAGoodbyeWithAReport) {
    Game ann{hosting(4)};
    Seated bob{ann, "Bob"};
    Seated cy{ann, "Cy"};
    bob.signal(SIGINT);
    EXPECT_EQ(bob.wait(), 0);
    EXPECT_EQ(bob.report().at("seconds"), 0);
    cy.await_line("* Bob has left");

    ann.signal(SIGTERM);
    EXPECT_EQ(ann.wait(), 0);
    expect_refusal(cy, 1, "closed the lobby");
}

} // namespace
} // namespace cohort::test
