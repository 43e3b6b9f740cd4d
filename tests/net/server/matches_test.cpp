#include "net/star/hub/hub.hpp"
#include "tests/net/server/testbed.hpp"

namespace cohort::net::server {
namespace {

using testing::HasSubstr;

/// Four players whose match runs through the server, as a star or as a relayed mesh.
struct Table {
    Table(Testbed& testbed, bool in_star) : bed{testbed}, seats{&bed.host()} {
        for (int guest = 0; guest < 3; ++guest) {
            seats.push_back(&bed.guest_of(*seats[0]));
        }
        roster = roster_of({seats.begin(), seats.end()}, 42, in_star);
        if (in_star) {
            seats[0]->client.open_star(star::charter_of(roster));
        }
        for (Player* player : seats) {
            player->play(bed.now, roster);
        }
        bed.run_for(2s);
    }

    /// Everyone who is left plays at full speed, in step, and their orders run.
    void expect_play() {
        std::vector<std::uint64_t> before;
        before.reserve(seats.size());
        for (const Player* player : seats) {
            before.push_back(player->ticks);
        }
        bed.run_for(3s);
        for (std::size_t index = 0; index < seats.size(); ++index) {
            if (const Testbed::Placed& player = *seats[index]; player.session && !player.crashed) {
                EXPECT_NEAR(player.ticks - before[index], 60, 4) << "seat " << index + 1;
                EXPECT_NEAR(player.orders_run, player.orders_given, 1);
                EXPECT_EQ(player.session->status(bed.now).desyncs, 0U);
            } else {
                EXPECT_TRUE(player.crashed || player.ending == Ending::Left);
            }
        }
    }

    Testbed& bed;
    std::vector<Testbed::Placed*> seats;
    Roster roster;
};

TEST(Matches, ARelayedMeshPlaysOnThroughANewAddressAndARestart) {
    Testbed bed;
    Table table{bed, false};
    table.expect_play();

    table.seats[2]->address = at_home(77);
    bed.run_for(300ms);
    table.expect_play();

    bed.restart_server();
    bed.run_for(1s);
    table.expect_play();
    EXPECT_GT(bed.server->stats().relayed, 500U);
}

TEST(Matches, AStarSurvivesItsHostsCrashAGoodbyeAndANewAddress) {
    Testbed bed;
    Table table{bed, true};
    EXPECT_EQ(table.seats[3]->client.star().value().match, 42U);
    table.expect_play();

    table.seats[0]->crashed = true;
    table.expect_play();
    table.seats[1]->session->leave();
    table.seats[2]->address = at_home(77);
    bed.run_for(25s);
    table.expect_play();
    EXPECT_EQ(bed.server->stats().relayed, 0U);

    table.seats[2]->session->leave();
    table.seats[3]->session->leave();
    bed.run_for(10s);
    EXPECT_EQ(bed.server->stats().stars, 0U);
    EXPECT_FALSE(table.seats[3]->client.star());
    EXPECT_THAT(bed.log, HasSubstr("lobby 1: its match ended"));
}

TEST(Matches, AServerThatStopsHandsItsStarsOverAndOpensNoMore) {
    Testbed bed;
    Table table{bed, true};
    bed.server->stop(bed.now);
    EXPECT_FALSE(bed.server->stopped());
    auto& late = bed.arrive();
    bed.run_for(2500ms);

    EXPECT_TRUE(bed.server->stopped());
    EXPECT_EQ(late.client.state(), State::Connecting);
    EXPECT_THAT(bed.log, HasSubstr("its match was handed to its players"));

    bed.restart_server();
    bed.run_for(10s);
    table.expect_play();
}

TEST(Matches, OnlyAHostOpensStarsAndOnlySoMany) {
    Testbed bed{{.stars_per_lobby = 1}};
    auto& ann = bed.host();
    Impostor mal{*bed.server, at_home(1), 1};
    mal.connect(bed.now, {.room = ann.own_room()});
    mal.say(bed.now, encode(ClientMessage{OpenStar{roster_of({&ann}, 1, true)}}));
    EXPECT_EQ(bed.server->stats().stars, 0U);

    for (const MatchId match : {2, 2, 3}) {
        EXPECT_FALSE(ann.client.star_refusal());
        ann.client.open_star(roster_of({&ann}, match, true));
        bed.run_for(200ms);
    }
    EXPECT_EQ(ann.client.star().value().match, 2U);
    EXPECT_EQ(ann.client.star_refusal(), Refusal::ServerFull);
}

TEST(Matches, ANonsensicalCharterHarmsNoOtherMatchAndIsGoneInTheEnd) {
    Testbed bed;
    Table table{bed, true};
    auto& mal = bed.host();
    Roster twins = roster_of({&mal, &mal, &mal}, 1, true);
    twins.players[1].seat = twins.players[0].seat;
    twins.bots = SeatSet::all();
    twins.first_tick = UINT32_MAX;
    Roster frantic = roster_of({&mal}, 2, true);
    frantic.options.pace = {1us, kMaxDelay};
    frantic.options.kick_after = 1us;
    frantic.options.speed_percent = kMaxSpeedPercent;
    for (const Roster& charter : {twins, frantic, Roster{.match = 0}}) {
        mal.client.open_star(charter);
        bed.run_for(200ms);
    }
    table.expect_play();

    mal.crashed = true;
    for (Testbed::Placed* player : table.seats) {
        player->crashed = true;
    }
    bed.run_for(6min);
    EXPECT_EQ(bed.server->stats().lobbies, 0U);
}

TEST(Matches, AStarHearsNobodyOutsideItsRoom) {
    Testbed bed;
    const Table table{bed, true};
    auto& outsider = bed.host();
    const std::uint64_t stray = bed.server->stats().stray;
    bed.send(outsider, {star::address_on_server(table.roster.match), Bytes(160)});
    bed.run_for(100ms);

    EXPECT_EQ(bed.server->stats().stray, stray + 1);
}

TEST(Matches, AStarThatGrowsTooLargeOrIsDesertedIsEnded) {
    Testbed small{{.star_bytes = 100}};
    const Table large{small, true};
    EXPECT_THAT(small.log, HasSubstr("its match was ended for holding too much memory"));

    Testbed bed{{.client_silence = 3s, .deserted_star = 1s}};
    const Table table{bed, true};
    for (Testbed::Placed* player : table.seats) {
        player->crashed = true;
    }
    bed.run_for(5s);
    EXPECT_THAT(bed.log, HasSubstr("its match was deserted"));
    EXPECT_EQ(bed.server->stats().lobbies, 0U);
}

} // namespace
} // namespace cohort::net::server
