#include <csignal>

#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

const Arguments kBot{"--bot", "normal"};
// Long enough that a busy machine is not taken for a crash.
const Arguments kQuickKick{"--kick-after", "3", "--speed", "200"};

/// Ends games as a player would, and expects that nothing has gone wrong in them.
void stop_all(std::initializer_list<Game*> games) {
    for (Game* game : games) {
        game->signal(SIGTERM);
    }
    for (Game* game : games) {
        EXPECT_EQ(game->wait(), 0) << game->errors();
        EXPECT_EQ(game->report().at("net").at("desyncs"), 0);
    }
}

TEST(PlayingOn, ThreeGamesAtClassicPaceHaveEqualHashes) {
    const Arguments each = kBot + Arguments{"--seconds", "5"};
    Game ann{hosting(3, each + Arguments{"--turn-ms", "200", "--delay", "2"})};
    Seated bob{ann, "Bob", each};
    Seated cy{ann, "Cy", each};

    for (Game* game : std::initializer_list<Game*>{&ann, &bob, &cy}) {
        EXPECT_EQ(game->wait(), 0) << game->errors();
        const json report = game->report();
        EXPECT_EQ(expect_same_hashes(report, ann.report()), 5);
        EXPECT_EQ(report.at("net").at("turn_ms"), 200);
        EXPECT_EQ(report.at("net").at("peers").size(), 2U);
        EXPECT_GE(report.at("net").at("latency_ms").at("mean"), 200);
        for (const json& player : report.at("players")) {
            EXPECT_GT(player.at("commands"), 0);
        }
    }
}

TEST(PlayingOn, AKilledGuestIsKickedAtOneTurnAndComesBackToItsSeat) {
    Game ann{hosting(3, kBot + kQuickKick)};
    Seated bob{ann, "Bob", kBot};
    Seated cy{ann, "Cy", kBot};
    watch_until(ann.address(), 1);
    cy.signal(SIGKILL);
    ann.await_line("Cy went silent");
    watch_play_on(ann.address());

    Game again{joining(ann.address(), "Cy", kBot), {.home = cy.home()}};
    again.await_line("You are back");
    watch_play_on(ann.address());
    stop_all({&ann, &bob, &again});

    const json kick = ann.report().at("net").at("kicked").at(0);
    EXPECT_EQ(kick.at("seat"), 3);
    EXPECT_EQ(kick.at("reason"), "silent");
    EXPECT_EQ(bob.report().at("net").at("kicked").at(0), kick);
    EXPECT_GE(bob.report().at("net").at("stalls"), 1);
    EXPECT_GT(bob.report().at("net").at("stalled_ms"), 1000);
    EXPECT_THAT(seats_in(bob.report(), "rejoined"), ElementsAre("3"));
    EXPECT_GT(bob.report().at("net").at("rejoined").at(0).at("turn"), kick.at("turn"));
    EXPECT_EQ(again.report().at("seat"), 3);
    EXPECT_GE(expect_same_hashes(again.report(), bob.report()), 1);
}

TEST(PlayingOn, AKilledHostIsKickedAndRejoinsWithNoAddress) {
    Game ann{hosting(3, kBot + kQuickKick + Arguments{"--ai", "normal"})};
    Seated bob{ann, "Bob", kBot + Arguments{"--port", "0"}};
    Seated cy{ann, "Cy", kBot};
    const std::string bobs = bob.address();
    watch_until(bobs, 1);
    ann.signal(SIGKILL);
    bob.await_line("Ann went silent");
    watch_play_on(bobs);

    Game again{{"join", "--local", "--headless"}, {.home = ann.home()}};
    again.await_line("You are back");
    watch_play_on(bobs);
    stop_all({&again, &bob, &cy});

    EXPECT_THAT(seats_in(cy.report(), "kicked"), Contains("1 silent"));
    EXPECT_EQ(again.report().at("seat"), 1);
    EXPECT_GE(expect_same_hashes(again.report(), cy.report()), 1);
}

TEST(PlayingOn, GamesThatShareAFolderAreDifferentPlayersAndTheCrashedOneComesBack) {
    Game ann{hosting(2, {"--kick-after", "0"})};
    Seated bob{ann, "Bob", {}, {.home = ann.home()}};
    watch_until(ann.address(), 1);
    Game third{joining(ann.address(), "Bob"), {.home = ann.home()}};
    expect_refusal(third, 1, "no seat");

    bob.signal(SIGKILL);
    bob.wait();
    Game again{joining(ann.await_line("invite: "), "Bob"), {.home = ann.home()}};
    again.await_line("You are back");
    stop_all({&again});
    EXPECT_EQ(again.report().at("seat"), 2);
}

TEST(PlayingOn, AFrozenGameIsKickedAndReturnsByItself) {
    Game ann{hosting(3, kQuickKick)};
    Seated bob{ann, "Bob"};
    Seated cy{ann, "Cy"};
    watch_until(ann.address(), 1);
    cy.signal(SIGSTOP);
    ann.await_line("Cy went silent");
    cy.signal(SIGCONT);
    cy.await_line("You are back");
    stop_all({&ann, &bob, &cy});
    EXPECT_THAT(seats_in(ann.report(), "rejoined"), ElementsAre("3"));
}

TEST(PlayingOn, AHeadlessGameWithoutAMajorityGoesOnAlone) {
    Game ann{hosting(2, {"--kick-after", "1"})};
    Seated bob{ann, "Bob"};
    watch_until(ann.address(), 1);
    ann.signal(SIGKILL);
    bob.await_line("The match has split");
    stop_all({&bob});
    EXPECT_EQ(bob.report().at("net").at("split"), true);
}

TEST(PlayingOn, ALateSpectatorSeesTheSameWorldAndIsNotWaitedFor) {
    Game ann{hosting(2, kBot + Arguments{"--speed", "400", "--kick-after", "0"})};
    Seated bob{ann, "Bob", kBot};
    const int second = watch_play_on(ann.address());
    Game frozen{joining(ann.address(), "Eye", {"--spectate"})};
    frozen.await_line("Entering the match");
    json seen = watch_until(ann.address(), second + 4);
    // On a slow machine the match may be past that second before the spectator is in.
    for (int lead = 8; seen.at("hashes").empty() && lead <= 256; lead *= 2) {
        seen = watch_until(ann.address(), seen.at("seconds").get<int>() + lead);
    }
    frozen.signal(SIGSTOP);
    watch_play_on(ann.address());
    stop_all({&ann, &bob});

    EXPECT_FALSE(seen.at("hashes").empty());
    EXPECT_FALSE(seen.at("hashes").contains("1"));
    EXPECT_GE(expect_same_hashes(seen, ann.report()), seen.at("hashes").size());
}

TEST(PlayingOn, ACorruptedWorldIsRepairedAndLeavesADump) {
    Game ann{hosting(3, kBot + Arguments{"--speed", "200"})};
    Seated bob{ann, "Bob", kBot};
    Seated cy{ann, "Cy", kBot + Arguments{"--fault", "desync=1"}};
    ann.await_line("Cy's game is in step again");
    watch_play_on(ann.address());
    cy.signal(SIGTERM);
    const json repaired = cy.report();
    ann.signal(SIGTERM);

    EXPECT_EQ(repaired.at("net").at("repairs"), 1);
    EXPECT_EQ(ann.report().at("net").at("desyncs"), 1);
    EXPECT_EQ(ann.report().at("net").at("repairs"), 0);
    const std::string last = std::to_string(repaired.at("seconds").get<int>() - 1);
    EXPECT_EQ(repaired.at("hashes").at(last), ann.report().at("hashes").at(last));
    const std::filesystem::directory_iterator dumps{*cy.home() / "data/cohort/desyncs"};
    ASSERT_NE(dumps, std::filesystem::directory_iterator{});
    EXPECT_THAT(cy.home()->read(dumps->path().string()),
                testing::ContainsRegex("subsystem: [a-z]+\nfield: "));
}

TEST(PlayingOn, ABadLinkLengthensTurnsAndCostsNobodyTheirSeat) {
    const Arguments each =
        kBot + Arguments{"--fault", "delay=100,jitter=15,loss=10", "--seconds", "6"};
    Game ann{hosting(2, each + Arguments{"--turn-ms", "auto"})};
    Seated bob{ann, "Bob", each};

    EXPECT_EQ(bob.wait(), 0) << bob.errors();
    EXPECT_EQ(expect_same_hashes(ann.report(), bob.report()), 6);
    const json net = bob.report().at("net");
    EXPECT_GT(net.at("turn_ms"), 50);
    EXPECT_GT(net.at("peers").at(0).at("rtt_ms"), 170);
    EXPECT_THAT(seats_in(bob.report(), "kicked"), testing::IsSubsetOf({"1 left", "2 left"}));
    EXPECT_THAT(seats_in(bob.report(), "rejoined"), IsEmpty());
}

} // namespace
} // namespace cohort::test
