#include <csignal>

#include "tests/e2e/internet/homes.hpp"

namespace cohort::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Router = Internet::Router;

using TwoHomes = NeedsInternet;

/// Watches from home "a" until the match has run `more` seconds beyond where it is. Returns there.
int play_on(const Internet& internet, int more) {
    const auto watch = [&](int second) {
        Game eye{join_as("Eye", Arguments{"192.168.1.11", "--spectate"} + until_second(second)),
                 internet.on("a2")};
        EXPECT_EQ(eye.wait(), 0) << eye.errors();
        return eye.report().at("seconds").get<int>();
    };
    return watch(watch(1) + more);
}

/// Ends both games, and expects that neither was ever out of the match up to `second`.
void expect_unbroken(Game& ann, Game& bob, int second) {
    ann.signal(SIGTERM);
    bob.signal(SIGTERM);
    EXPECT_GE(expect_same_hashes(ann.report(), bob.report()), second - 1);
    EXPECT_THAT(seats_in(ann.report(), "kicked"), testing::Each(HasSubstr("left")));
    EXPECT_THAT(seats_in(ann.report(), "rejoined"), IsEmpty());
}

TEST_F(TwoHomes, WithUpnpAndNoServerACodeAloneConnectsThemAndThePortIsClosedAgain) {
    if (!Internet::has_miniupnpd()) {
        GTEST_SKIP() << "Skipped: miniupnpd is not installed";
    }
    Internet internet{Router::Symmetric, Router::Symmetric};
    internet.start_upnp("a");
    Game ann{host_for(2, until_second(1)), internet.on("a1")};
    const std::string code = ann.await_line("invite: ");
    ann.await_line("* Your router has opened a port");
    EXPECT_THAT(internet.order({"mappings", "a"}), HasSubstr("192.168.1.11:28800"));
    Game bob{join_as("Bob", Arguments{code} + until_second(1)), internet.on("b1")};

    EXPECT_THAT(routes_in(bob.report()), ElementsAre("1 direct")) << bob.errors();
    EXPECT_EQ(expect_same_hashes(ann.report(), bob.report()), 1);
    EXPECT_EQ(internet.order({"mappings", "a"}), "");
}

TEST_F(TwoHomes, AGuestOnTheHostsLanAndOneOutsideMeetWithNoPortOfTheirOwn) {
    if (!Internet::has_miniupnpd()) {
        GTEST_SKIP() << "Skipped: miniupnpd is not installed";
    }
    Internet internet{Router::Cone, Router::Cone};
    internet.start_upnp("a");
    const Arguments brief = until_second(5);
    Game ann{host_for(3), internet.on("a1")};
    const std::string code = ann.await_line("invite: ");
    Game amy{join_as("Amy", Arguments{"192.168.1.11"} + brief), internet.on("a2")};
    ann.await_line("* Amy has joined");
    Game bob{join_as("Bob", Arguments{code, "--no-upnp"} + brief), internet.on("b1")};

    EXPECT_THAT(routes_in(amy.report()), ElementsAre("1 direct", "3 direct"));
    EXPECT_THAT(routes_in(bob.report()), ElementsAre("1 direct", "2 direct"));
}

struct Routers {
    Router a;
    Router b;
    std::string route;
};

struct WithAServer : NeedsInternet, testing::WithParamInterface<Routers> {};

TEST_P(WithAServer, FourPlayersTwoInEachHomeTakeTheBestRoutesAndAgree) {
    const Internet internet{GetParam().a, GetParam().b};
    const Server server{internet};
    const Arguments brief = until_second(3);
    Game ann{host_for(4, kOnServer + brief), internet.on("a1")};
    const std::string code = ann.await_line("invite: ");
    // One by the LAN, who must learn of the server; one by the code; one from the server's list.
    Game amy{join_as("Amy", Arguments{"192.168.1.11"} + brief), internet.on("a2")};
    ann.await_line("* Amy has joined");
    Game bob{join_as("Bob", Arguments{code} + brief), internet.on("b1")};
    ann.await_line("* Bob has joined");
    Game bea{join_as("Bea", kOnServer + brief), internet.on("b2")};

    const std::string across = " " + GetParam().route;
    EXPECT_THAT(routes_in(ann.report()), ElementsAre("2 direct", "3" + across, "4" + across));
    EXPECT_THAT(routes_in(amy.report()), ElementsAre("1 direct", "3" + across, "4" + across));
    EXPECT_THAT(routes_in(bob.report()), ElementsAre("1" + across, "2" + across, "4 direct"));
    EXPECT_THAT(routes_in(bea.report()), ElementsAre("1" + across, "2" + across, "3 direct"));
    for (Game* other : {&amy, &bob, &bea}) {
        EXPECT_EQ(expect_same_hashes(ann.report(), other->report()), 3);
    }
}

INSTANTIATE_TEST_SUITE_P(Both, WithAServer,
                         testing::Values(Routers{Router::Cone, Router::Cone, "direct"},
                                         Routers{Router::Symmetric, Router::Symmetric, "relay"}),
                         [](const auto& routers) { return routers.param.route; });

TEST_F(TwoHomes, WithNoServerTwoWhoCannotReachEachOtherPlayThroughAThird) {
    const Internet internet{Router::Symmetric, Router::Symmetric};
    const Arguments brief = until_second(3);
    Game ann{host_for(3), internet.on("server")};
    const Arguments to_ann{ann.await_line("invite: ")};
    Game amy{join_as("Amy", to_ann + brief), internet.on("a1")};
    ann.await_line("* Amy has joined");
    Game bob{join_as("Bob", to_ann + brief), internet.on("b1")};

    EXPECT_THAT(routes_in(amy.report()), ElementsAre("1 direct", "3 peer"));
    EXPECT_THAT(routes_in(bob.report()), ElementsAre("1 direct", "2 peer"));
    EXPECT_EQ(expect_same_hashes(amy.report(), bob.report()), 3);
}

TEST_F(TwoHomes, ADirectMatchSurvivesANewAddressAndThenOutlivesTheServer) {
    const Internet internet;
    Server server{internet};
    Game ann{host_for(2, kOnServer), internet.on("a1")};
    Game bob{join_as("Bob", {ann.await_line("invite: ")}), internet.on("b1")};
    bob.await_line("Entering the match");
    play_on(internet, 0);
    internet.order({"move", "b"});
    play_on(internet, 2);
    server.signal(SIGKILL);

    expect_unbroken(ann, bob, play_on(internet, 2));
    EXPECT_THAT(routes_in(ann.report()), ElementsAre("2 direct"));
    EXPECT_THAT(routes_in(bob.report()), ElementsAre("1 direct"));
}

TEST_F(TwoHomes, ByTheRelayASpectatorComesLateAndACrashedHostComesBackFromANewAddress) {
    const Internet internet{Router::Symmetric, Router::Symmetric};
    const Server server{internet};
    Game ann{host_for(2, kOnServer), internet.on("a1")};
    const std::string code = ann.await_line("invite: ");
    Game bob{join_as("Bob", {code}), internet.on("b1")};
    bob.await_line("Entering the match");
    EXPECT_THAT(bob.output(), HasSubstr("through the server's relay"));
    Game eye{join_as("Eye", Arguments{code, "--spectate"} + until_second(1)),
             internet.on("server")};
    EXPECT_EQ(eye.wait(), 0) << eye.errors();

    ann.signal(SIGKILL);
    ann.wait();
    internet.order({"move", "a"});
    const int second = eye.report().at("seconds").get<int>() + 4;
    Game again{join_as("Ann", until_second(second)), internet.on("a1", ann.home())};
    EXPECT_EQ(again.wait(), 0) << again.errors();
    bob.signal(SIGTERM);
    EXPECT_THAT(routes_in(again.report()), ElementsAre("2 relay"));
    EXPECT_THAT(seats_in(bob.report(), "rejoined"), ElementsAre("1"));
    EXPECT_GE(expect_same_hashes(again.report(), bob.report()), 1);
}

TEST_F(TwoHomes, WithTheHostGoneItsCodeStillLetsInAPlayerAndASpectatorByTheRelay) {
    const Internet internet{Router::Symmetric, Router::Symmetric};
    const Server server{internet};
    Game ann{host_for(3, kOnServer + until_second(1)), internet.on("a1")};
    const std::string code = ann.await_line("invite: ");
    Game amy{join_as("Amy", {code}), internet.on("a2")};
    ann.await_line("* Amy has joined");
    Game bob{join_as("Bob", {code}), internet.on("b1")};
    bob.await_line("Ann left");
    ann.wait();
    bob.signal(SIGKILL);
    bob.wait();

    Game again{join_as("Bob", {code}), internet.on("b1", bob.home())};
    again.await_line("You are back");
    Game eye{join_as("Eye", Arguments{code, "--spectate"} + until_second(4)),
             internet.on("server")};
    EXPECT_EQ(eye.wait(), 0) << eye.errors();
    again.signal(SIGTERM);
    EXPECT_THAT(routes_in(again.report()), testing::Contains("2 relay"));
    EXPECT_GE(eye.report().at("seconds"), 4);
}

TEST_F(TwoHomes, APlayerComesBackToAStarThoughTheHostsHousemateAnswersFirst) {
    const Internet internet{Router::Symmetric, Router::Symmetric};
    const Server server{internet};
    Game ann{host_for(3, kOnServer + Arguments{"--star", "--fault", "delay=60"}),
             internet.on("a1")};
    Game bob{join_as("Bob", {ann.await_line("invite: ")}), internet.on("b1")};
    Game amy{join_as("Amy"), internet.on("a2")};
    bob.await_line("Entering the match");
    play_on(internet, 0);
    bob.signal(SIGKILL);
    bob.wait();

    Game again{join_as("Bob", until_second(1)), internet.on("b1", bob.home())};
    EXPECT_EQ(again.wait(), 0) << again.errors();
    EXPECT_GE(again.report().at("seconds"), 1);
}

} // namespace
} // namespace cohort::test
