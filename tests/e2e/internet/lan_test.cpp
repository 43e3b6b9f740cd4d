#include <csignal>

#include "tests/e2e/internet/homes.hpp"

namespace cohort::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Lan = NeedsInternet;

TEST_F(Lan, TwoPlayersOfOneHomeFindEachOtherWithNoAddressAndNoDefaultRoute) {
    const Internet internet;
    for (const char* host : {"a1", "a2"}) {
        internet.order({"run", host, "ip", "route", "delete", "default"});
    }
    // Another network comes first on the guest's machine.
    for (const char* step : {"ip link add other up type veth peer name end", "ip link set end up",
                             "ip address add 192.168.0.7/24 dev other"}) {
        internet.order({"run", "a2", "sh", "-ec", step});
    }
    Game ann{host_for(2, until_second(1)), internet.on("a1")};
    ann.await_line("port: ");
    Game bob{join_as("Bob", until_second(1)), internet.on("a2")};

    EXPECT_THAT(routes_in(bob.report()), ElementsAre("1 direct"));
    EXPECT_EQ(expect_same_hashes(ann.report(), bob.report()), 1);
    EXPECT_THAT(bob.output(), HasSubstr("directly on your network, at 192.168.1.11:28800"));
    EXPECT_THAT(ann.output(), testing::ContainsRegex("^port: 28800\n(.*\n)*invite: 1"));
    EXPECT_EQ(ann.errors() + bob.errors(), "");
}

TEST_F(Lan, OfSeveralGamesOnOneMachineEachIsFoundOnWhateverPort) {
    const Internet internet;
    Game locked{host_for(2, {"--password", "sesame"}), internet.on("a1")};
    EXPECT_EQ(locked.await_line("port: "), "28800");
    Game odd{host_for(2, {"--port", "40123"}), internet.on("a1")};
    odd.await_line("port: ");

    Game bob{join_as("Bob"), internet.on("a2")};
    Game cy{join_as("Cy", {"--password", "sesame"}), internet.on("a1")};
    odd.await_line("* Bob has joined");
    locked.await_line("* Cy has joined");
}

TEST_F(Lan, WithNoTargetACrashedPlayerTakesBackTheSeatRatherThanJoinAnotherGame) {
    const Internet internet;
    Game ann{host_for(2), internet.on("a1")};
    Game bob{join_as("Bob", {ann.await_line("invite: ")}), internet.on("a2")};
    bob.await_line("Entering the match");
    bob.signal(SIGKILL);
    bob.wait();
    Game other{host_for(2), internet.on("a1")};
    other.await_line("port: ");

    Game again{join_as("Bob", until_second(1)), internet.on("a2", bob.home())};
    EXPECT_EQ(again.report().at("seat"), 2) << again.errors();
    EXPECT_THAT(other.output(), testing::Not(HasSubstr("Bob")));
}

} // namespace
} // namespace cohort::test
