#include <csignal>

#include "tests/e2e/support/internet.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;

const Arguments kBot{"--bot", "hard"};

void stop(Game& game) {
    game.signal(SIGTERM);
    EXPECT_EQ(game.wait(), 0) << game.errors();
}

/// On the test network, Ann hosts at the public address, Bob is in home "a" and Cy in home "b".
struct BadLink : NeedsInternet {
    static constexpr const char* kAnn = "11.0.0.1:28800";

    /// Waits until the match's clock reads `second` or more, and returns what it reads.
    static int await_clock(const Internet& net, int second) {
        Game eye{{"join", kAnn, "--headless", "--spectate", "--seconds", std::to_string(second)},
                 net.on("server")};
        EXPECT_EQ(eye.wait(), 0) << eye.errors();
        return eye.report().at("seconds").get<int>();
    }
};

TEST_F(BadLink, InAStarALossyPlayerWhoFreezesStallsNobodyAndLosesNoCommand) {
    const Internet net;
    Game ann{Arguments{"host", "--open", "--star", "--headless", "--port", "28800", "--players",
                       "3", "--resources", "rich", "--kick-after", "120"} +
                 kBot,
             net.on("server")};
    ann.await_line("port: ");
    Game bob{Arguments{"join", kAnn, "--headless", "--name", "Bob"} + kBot, net.on("a1")};
    ann.await_line("* Bob has joined");
    net.order({"loss", "b", "30"});
    Game cy{Arguments{"join", kAnn, "--headless", "--name", "Cy"} + kBot, net.on("b1")};
    cy.await_line("Entering the match");
    await_clock(net, 1);

    // The freeze lasts until the others have played five seconds, which in a mesh they never would.
    cy.signal(SIGSTOP);
    const int thaw = await_clock(net, await_clock(net, 1) + 6);
    cy.signal(SIGCONT);
    await_clock(net, thaw + 3);
    stop(cy);
    bob.await_line("Cy left");
    stop(bob);
    stop(ann);

    const json given = cy.report().at("net").at("commands_given");
    EXPECT_GT(given, 0);
    EXPECT_GT(cy.report().at("net").at("peers").at(0).at("loss"), 0.1);
    for (Game* other : {&ann, &bob}) {
        const json report = other->report();
        const json& link = report.at("net");
        // While the hub's own process is kept from running, it is not Cy who is waited for.
        EXPECT_LT(link.at("stalled_ms").get<int>() - link.at("star").at("hub_late_ms").get<int>(),
                  100);
        EXPECT_EQ(link.at("peers").at(1).at("commands"), given);
        EXPECT_EQ(seats_in(report, "kicked").at(0), "3 left");
        EXPECT_GE(expect_same_hashes(report, cy.report()), 1);
    }
}

TEST(Star, RepairsAPlayerTakesThemBackAfterACrashAndOutlivesItsHost) {
    Game ann{hosting(3, kBot + Arguments{"--star"})};
    Seated bob{ann, "Bob", kBot};
    Seated cy{ann, "Cy", kBot + Arguments{"--fault", "desync=1"}};
    ann.await_line("Cy's game is in step again");
    cy.signal(SIGKILL);
    cy.wait();
    Game again{joining(ann.address(), "Cy", kBot), {.home = cy.home()}};
    again.await_line("You are back");
    stop(ann);
    bob.await_line("Ann left");
    stop(again);
    bob.await_line("Cy left");
    stop(bob);

    EXPECT_EQ(ann.report().at("net").at("star").at("hub"), 1);
    EXPECT_EQ(bob.report().at("net").at("split"), false);
    EXPECT_THAT(seats_in(bob.report(), "rejoined"), ElementsAre("3"));
    EXPECT_GE(expect_same_hashes(ann.report(), bob.report()), 1);
}

TEST(Star, OnAServerNeedsOne) {
    Game ann{hosting(2, {"--on-server"})};
    expect_refusal(ann, 2, "--on-server needs --server");
}

} // namespace
} // namespace cohort::test
