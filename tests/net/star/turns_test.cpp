#include "tests/net/star/either_hub.hpp"

namespace cohort::net {
namespace {

using StarTurns = EitherHub;
INSTANTIATE_TEST_SUITE_P(, StarTurns, testing::Bool(), hub_name);

TEST_P(StarTurns, ALossyPlayerWhoFreezesStallsNobodyAndLosesNoCommand) {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        SimulatedMatch match{star({.peers = 4, .seed = seed, .faults = {20ms, 5ms}})};
        spoil(match, kThree, {.delay = 20ms, .jitter = 5ms, .loss = 0.3});
        ASSERT_TRUE(match.run_until([&] { return match.peer(kThree).next_turn > 0; }, 5s));
        play_busily(match, 5s);
        match.give(kThree, 3000);
        match.freeze(kThree, 5s);
        play_busily(match, 10s);
        match.run_for(2s);

        for (const Seat other : {kOne, kTwo, kFour}) {
            EXPECT_EQ(match.status(other).stalled, 0s);
            EXPECT_LT(match.status(other).latency.mean_ms, 125);
        }
        EXPECT_THAT(match.peer(kOne).kicked(), IsEmpty());
        EXPECT_GT(match.status(kThree).commands_given, 80U);
        EXPECT_EQ(match.status(kOne).peers.at(1).commands, match.status(kThree).commands_given);
        EXPECT_NEAR(match.peer(kThree).world.tick, match.peer(kOne).world.tick, 10);
        EXPECT_EQ(find_breach(match), "");
    }
}

TEST(MeshTurns, TheSameFreezeStallsEveryone) {
    SimulatedMatch match{{.peers = 3}};
    match.run_for(1s);
    match.freeze(kThree, 5s);
    match.run_for(6s);
    EXPECT_GT(match.status(kTwo).stalled, 4s);
}

TEST_P(StarTurns, ACommandWaitsAtTheHubForItsTurn) {
    SimulatedMatch match{star({.options = {.pace = {200ms, 4}, .pinned = true}})};
    match.run_for(2s);
    const TurnNumber given_in = match.peer(kTwo).next_turn - 1;
    match.give(kTwo);
    match.run_for(1ms);
    EXPECT_EQ(match.session(kTwo).pending_commands().at(0).turn, given_in + 4);

    ASSERT_TRUE(match.run_until([&] { return !match.peer(kOne).executed().empty(); }, 2s));
    EXPECT_EQ(match.peer(kOne).next_turn - 1, given_in + 4);
}

TEST_P(StarTurns, AFarPlayerAloneHasTheLongerDelay) {
    SimulatedMatch match{star({.peers = 3, .faults = {5ms}})};
    spoil(match, kThree, {.delay = 150ms});
    ASSERT_TRUE(match.run_until([&] { return match.peer(kThree).next_turn > 0; }, 5s));
    play_busily(match, 10s);

    EXPECT_EQ(match.status(kTwo).pace, Pace{});
    EXPECT_LT(match.status(kTwo).latency.mean_ms, 85);
    EXPECT_EQ(match.status(kThree).pace, (Pace{50ms, 8}));
    EXPECT_LT(match.status(kThree).latency.mean_ms, 300 + 85);
    EXPECT_NEAR(to_ms(match.status(kTwo).peers.at(1).link.rtt), 310, 2);
    EXPECT_EQ(match.status(kTwo).peers.at(1).route, GetParam() ? Route::Relay : Route::Peer);
}

TEST_P(StarTurns, NobodyStartsUntilAllHaveLoaded) {
    SimulatedMatch match{star({.peers = 3})};
    match.peer(kThree).loads_at = match.now() + 3s;
    match.run_for(2900ms);
    EXPECT_EQ(match.status(kTwo).phase, Phase::Loading);
    EXPECT_TRUE(match.status(kTwo).peers.at(0).loaded);
    EXPECT_FALSE(match.status(kTwo).peers.at(1).loaded);
    EXPECT_NEAR(ticks_in(match, kTwo, 1100ms), 19, 2);
}

TEST_P(StarTurns, PauseAndSpeedReachEveryone) {
    SimulatedMatch match{star({})};
    match.run_for(1s);
    match.session(kTwo).set_paused(true);
    match.run_for(500ms);
    match.give(kOne);
    EXPECT_EQ(ticks_in(match, kOne, 2s), 0U);
    match.session(kOne).set_speed(200);
    match.session(kOne).set_paused(false);
    match.run_for(500ms);
    EXPECT_NEAR(ticks_in(match, kTwo, 2s), 80, 2);
    EXPECT_THAT(match.peer(kTwo).executed(), SizeIs(1));
}

TEST_P(StarTurns, OneSlowComputerFallsBehindAloneAndAllAreWaitedFor) {
    SimulatedMatch match{star({})};
    match.run_for(1s);
    match.peer(kTwo).simulates_at = match.now() + 20s;
    EXPECT_NEAR(ticks_in(match, kOne, 5s), 100, 2);
    EXPECT_TRUE(match.status(kOne).peers.at(0).slow_computer);

    match.peer(kOne).simulates_at = match.now() + 15s;
    const std::uint32_t before = match.peer(kOne).world.tick;
    match.run_for(16s);
    EXPECT_LT(match.peer(kOne).world.tick - before, 80U);
    EXPECT_THAT(match.peer(kOne).kicked(), IsEmpty());
}

TEST_P(StarTurns, AStallIsPutDownToAHubThatOverslept) {
    SimulatedMatch match{star({})};
    match.run_for(1s);
    match.freeze(hub(), 600ms);
    match.run_for(2s);
    const SessionStatus status = match.status(kTwo);
    EXPECT_EQ(status.recent_stalls.at(0).cause, StallCause::SlowComputer);
    EXPECT_GE(status.star->hub_late, status.stalled);
}

TEST_P(StarTurns, AComputersOwnHiccupsDoNotAddUpToALag) {
    SimulatedMatch match{star({})};
    match.run_for(1s);
    for (int count = 0; count < 10; ++count) {
        match.freeze(kTwo, 130ms);
        match.run_for(510ms);
    }
    EXPECT_LT(match.status(kTwo).star->jitter_buffer, 100ms);
    EXPECT_EQ(match.status(kTwo).stalled, 0s);
}

TEST_P(StarTurns, ChatGoesToItsAddresseesBeforeAnyTurnHasRun) {
    SimulatedMatch match{star({.peers = 3})};
    match.peer(kOne).loads_at = match.now() + 5s;
    match.run_for(1s);
    match.session(kTwo).chat({kTwo, kThree}, "allies");
    match.session(kThree).chat(SeatSet::all(), "all");
    match.run_for(500ms);

    EXPECT_EQ(match.peer(kThree).heard<ChatHeard>().at(0).from, kTwo);
    ASSERT_THAT(match.peer(kOne).heard<ChatHeard>(), SizeIs(1));
    EXPECT_EQ(match.peer(kOne).heard<ChatHeard>().at(0).text, "all");
}

TEST_P(StarTurns, AFloodOfLongCommandsArrivesWholeOverALossyLink) {
    SimulatedMatch match{star({.faults = {.delay = 40ms, .jitter = 20ms, .loss = 0.3}})};
    match.run_for(2s);
    for (int count = 0; count < 10; ++count) {
        ASSERT_TRUE(match.give(kTwo, kMaxCommandBytes));
    }
    match.run_for(10s);
    EXPECT_THAT(match.peer(kOne).executed(), SizeIs(10));
    EXPECT_EQ(find_breach(match), "");
}

TEST_P(StarTurns, APlayerWhoseAddressChangesPlaysOn) {
    SimulatedMatch match{star({})};
    match.run_for(1s);
    match.move(kTwo);
    EXPECT_NEAR(ticks_in(match, kTwo, 10s), 200, 3);
}

} // namespace
} // namespace cohort::net
