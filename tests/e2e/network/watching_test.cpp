#include <csignal>

#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using nlohmann::json;

/// The host's flags for the shape of the match.
struct Watching : testing::TestWithParam<Arguments> {};

INSTANTIATE_TEST_SUITE_P(, Watching, testing::Values(Arguments{}, Arguments{"--star"}),
                         [](const auto& flags) { return flags.param.empty() ? "AMesh" : "AStar"; });

TEST_P(Watching, SpectatorsFromTheLobbyAndLaterOnesAreAnnouncedAndReported) {
    Game ann{hosting(2, GetParam())};
    Game cy{joining(ann.address(), "Cy", {"--spectate"})};
    ann.await_line("* Cy has come to watch");
    Seated bob{ann, "Bob", {"--port", "0"}};
    EXPECT_EQ(bob.await_line("A spectator is watching: "), "Cy");
    const Ran odd{joining(bob.address(), "{} %s\ninvite: 1", {"--spectate", "--seconds", "1"})};

    for (Game* player : std::initializer_list<Game*>{&ann, &bob}) {
        EXPECT_EQ(player->await_line("A spectator has left: "), "{} %s invite: 1");
    }
    for (Game* player : std::initializer_list<Game*>{&bob, &ann}) {
        player->signal(SIGTERM);
        EXPECT_EQ(player->report().at("net").at("spectators"),
                  json::array({"Cy", "{} %s invite: 1"}));
    }
}

TEST_P(Watching, NoSpectatorsHoldsInTheLobbyAndAtEveryPlayer) {
    Game ann{hosting(2, GetParam() + Arguments{"--no-spectators"})};
    const auto expect_turned_away = [](const std::string& address) {
        Game cy{joining(address, "Cy", {"--spectate"})};
        expect_refusal(cy, 1, "closed to spectators");
    };
    expect_turned_away(ann.address());
    Seated bob{ann, "Bob", {"--port", "0"}};
    bob.await_line("Entering the match");
    expect_turned_away(ann.address());
    expect_turned_away(bob.address());

    ann.signal(SIGTERM);
    EXPECT_EQ(ann.report().at("net").at("spectators"), json::array());
}

} // namespace
} // namespace cohort::test
