#include "tests/net/support/fault_run.hpp"
#include "tests/net/support/story.hpp"

namespace cohort::net {
namespace {

TEST(Kick, SurvivorsAgreeWhenTheLastBundleReachedOnlyOneOfThem) {
    SimulatedMatch match{{.peers = 3, .seed = 7}};
    match.run_for(5s);
    match.cut(kThree, kOne);
    match.give(kThree);
    match.run_for(120ms);
    match.crash(kThree);
    match.run_for(9s);
    const auto waiting = match.status(kOne).waiting;
    ASSERT_TRUE(waiting);
    EXPECT_EQ(waiting->awaited, SeatSet{kThree});
    EXPECT_NEAR(to_ms(*waiting->kick_in), 900, 150);
    EXPECT_THAT(match.peer(kOne).executed(), IsEmpty());
    match.run_for(2s);

    EXPECT_THAT(match.peer(kOne).kicked(), ElementsAre(kThree));
    EXPECT_EQ(first_reason(match, kOne), KickReason::Silent);
    EXPECT_THAT(match.peer(kOne).executed(), SizeIs(1));
    EXPECT_EQ(find_breach(match), "");
}

TEST(Kick, TheHostMayVanishAndItsBotsMoveOn) {
    SimulatedMatch match{{.peers = 3, .options = {.kick_after = 2s}, .bots = {kFour}}};
    match.run_for(1s);
    EXPECT_EQ(match.peer(kOne).mine, (SeatSet{kOne, kFour}));
    EXPECT_TRUE(match.give(match.peer(kOne), kFour, {1}));
    EXPECT_FALSE(match.give(match.peer(kTwo), kFour, {2}));
    match.run_for(1s);
    match.crash(kOne);
    match.run_for(3s);
    EXPECT_EQ(match.peer(kTwo).mine, (SeatSet{kOne, kTwo}));
    EXPECT_TRUE(match.give(match.peer(kThree), kFour, {3}));
    match.run_for(1s);
    EXPECT_THAT(match.peer(kTwo).executed(),
                ElementsAre(TurnCommand{kFour, 1, {1}}, TurnCommand{kFour, 2, {3}}));
}

TEST(Kick, TheCoordinatorMayCrashAtAnyPointOfTheRound) {
    for (Duration into = 900ms; into < 1300ms; into += 10ms) {
        SimulatedMatch match{{.peers = 5, .options = {.pace = {100ms, 2}, .kick_after = 1s}}};
        match.run_for(1s);
        match.cut(kFive, kTwo);
        match.run_for(100ms);
        match.crash(kFive);
        match.run_for(into);
        match.crash(kOne);
        match.run_for(3s);
        ASSERT_EQ(match.status(kThree).members, (SeatSet{kTwo, kThree, kFour})) << to_ms(into);
        ASSERT_EQ(find_breach(match), "") << to_ms(into);
    }
}

TEST(Kick, OneThatKeepsStallingIsWarnedAndThenToldWhy) {
    SimulatedMatch match{{.peers = 3, .options = {.kick_after = 5s}}};
    const auto stutter_until = [&](const std::function<bool()>& done) {
        for (int round = 0; round < 40 && !done(); ++round) {
            match.freeze(kThree, 700ms);
            match.run_for(1s);
        }
    };
    stutter_until([&] { return match.status(kThree).warned; });
    EXPECT_EQ(match.peer(kThree).heard<Warned>().at(0).seat, kThree);
    EXPECT_THAT(match.peer(kOne).kicked(), IsEmpty());
    stutter_until([&] { return !match.peer(kThree).running(); });
    EXPECT_EQ(match.peer(kThree).ending, Ending::KickedLate);
    EXPECT_THAT(match.peer(kOne).kicked(), ElementsAre(kThree));
    EXPECT_EQ(first_reason(match, kTwo), KickReason::Late);
}

TEST(Kick, AHungSimulationIsLateThoughItsPeerAnswers) {
    SimulatedMatch match{{.peers = 3, .options = {.kick_after = 3s}}};
    match.run_for(1s);
    match.peer(kOne).simulates_at = match.now() + 1h;
    match.run_for(7s);
    EXPECT_THAT(match.peer(kTwo).kicked(), ElementsAre(kOne));
    EXPECT_EQ(first_reason(match, kTwo), KickReason::Late);
}

TEST(Kick, NobodyIsBlamedForAPinnedPaceThatNoLinkCanKeep) {
    SimulatedMatch match{
        {.peers = 4, .faults = kPoorLink.faults(), .options = {{50ms, 2}, true, 3s}}};
    match.run_for(40s);
    EXPECT_GT(match.status(kOne).stalled, 10s);
    EXPECT_THAT(match.peer(kOne).kicked(), IsEmpty());
}

TEST(Kick, TwoLongHiccupsAreForgiven) {
    SimulatedMatch match{{.peers = 3}};
    for (int hiccup = 0; hiccup < 2; ++hiccup) {
        match.run_for(3s);
        match.freeze(kTwo, 8s);
        match.run_for(9s);
    }
    EXPECT_THAT(match.peer(kOne).kicked(), IsEmpty());
    EXPECT_EQ(match.status(kOne).pace.turn, 50ms);
}

TEST(Kick, WithKicksOffTheMatchWaitsUntilMostVote) {
    SimulatedMatch match{{.peers = 3, .options = {.kick_after = 0s}}};
    match.run_for(1s);
    match.crash(kThree);
    match.session(kOne).vote_kick(kThree, true);
    match.run_for(60s);
    EXPECT_THAT(match.peer(kOne).kicked(), IsEmpty());
    EXPECT_EQ(match.status(kTwo).peers[1].voters, SeatSet{kOne});
    match.session(kTwo).vote_kick(kThree, true);
    match.run_for(1s);
    EXPECT_EQ(first_reason(match, kOne), KickReason::Vote);
}

TEST(Leave, TheLastCommandRunsAndNobodyWaits) {
    for (const int peers : {2, 4}) {
        SimulatedMatch match{{.peers = peers}};
        match.run_for(2s);
        match.give(kOne);
        match.session(kOne).leave();
        match.run_for(1s);
        EXPECT_EQ(match.peer(kOne).ending, Ending::Left);
        EXPECT_EQ(first_reason(match, kTwo), KickReason::Left);
        EXPECT_THAT(match.peer(kTwo).executed(), SizeIs(1));
        EXPECT_EQ(match.status(kTwo).stalls, 0);
        EXPECT_FALSE(match.status(kTwo).split);
    }
}

TEST(Leave, AllButOneMayGoAtOnce) {
    SimulatedMatch match{{.peers = 4}};
    match.run_for(2s);
    for (const Seat seat : {kOne, kTwo, kFour}) {
        match.session(seat).leave();
    }
    match.run_for(1s);
    EXPECT_EQ(match.peer(kFour).ending, Ending::Left);
    EXPECT_EQ(match.status(kThree).members, SeatSet{kThree});
}

TEST(Route, TwoThatCannotReachEachOtherTalkThroughAThird) {
    for (const bool both_ways : {false, true}) {
        SimulatedMatch match{{.peers = 3, .options = {.kick_after = 3s}}};
        match.run_for(2s);
        match.cut(kOne, kTwo);
        match.cut(kTwo, kOne, both_ways);
        match.run_for(5s);
        EXPECT_NEAR(ticks_in(match, kOne, 10s), 200, 3);
        EXPECT_THAT(match.peer(kThree).kicked(), IsEmpty());
        EXPECT_EQ(match.status(kOne).peers[0].route, Route::Peer);
        EXPECT_EQ(match.status(kOne).peers[0].through, kThree);
        EXPECT_EQ(match.status(kTwo).peers[0].route, both_ways ? Route::Peer : Route::Direct);
        match.heal();
        match.run_for(2s);
        EXPECT_EQ(match.status(kOne).peers[0].route, Route::Direct);
    }
}

TEST(Route, EvenTheHandshakeGoesThroughAThird) {
    SimulatedMatch match{{.peers = 3}};
    match.cut(kOne, kTwo);
    match.cut(kTwo, kOne);
    EXPECT_GT(ticks_in(match, kOne, 3s), 40);
}

TEST(Route, AnAddressMayChangeInMidMatch) {
    SimulatedMatch match{{}};
    match.run_for(2s);
    match.move(kTwo);
    match.run_for(2s);
    EXPECT_EQ(match.status(kOne).peers[0].address, match.peer(kTwo).address);
    EXPECT_LT(match.status(kOne).stalled, 500ms);
}

TEST(Partition, TwoHalvesWaitAndLoseNothingWhenTheLinkReturns) {
    SimulatedMatch match{{.peers = 4, .options = {.kick_after = 2s}}};
    match.run_for(1s);
    match.partition({kOne, kTwo});
    match.give(kOne);
    match.give(kFour);
    match.run_for(60s);
    EXPECT_THAT(match.peer(kOne).heard<MajorityLost>(), SizeIs(1));
    match.heal();
    match.run_for(5s);
    EXPECT_THAT(match.peer(kOne).heard<MajorityRegained>(), SizeIs(1));
    EXPECT_THAT(match.peer(kThree).kicked(), IsEmpty());
    EXPECT_THAT(match.peer(kThree).executed(), SizeIs(2));
}

TEST(Partition, TheMinorityIsToldAndRejoinsByItself) {
    SimulatedMatch match{{.peers = 5, .options = {.kick_after = 2s}}};
    match.run_for(1s);
    match.partition({kOne, kTwo});
    match.run_for(20s);
    EXPECT_EQ(match.status(kThree).members.size(), 3);
    match.heal();
    match.run_for(6s);
    EXPECT_TRUE(match.peer(kOne).heard<WasKicked>().at(0).rejoining);
    EXPECT_EQ(match.status(kOne).members.size(), 5);
    EXPECT_EQ(find_breach(match), "");
}

TEST(Partition, ContinuingAloneTakesANewIdAndTheWholeSide) {
    SimulatedMatch match{{.peers = 4, .options = {.kick_after = 2s}}};
    match.run_for(1s);
    const MatchId id = match.status(kOne).match;
    match.session(kTwo).continue_alone();
    match.partition({kOne, kTwo});
    match.run_for(3s);
    EXPECT_FALSE(match.status(kOne).split);
    match.session(kTwo).continue_alone();
    match.run_for(1s);
    match.heal();
    match.run_for(5s);
    EXPECT_TRUE(match.status(kOne).split);
    EXPECT_NE(match.status(kOne).match, id);
    EXPECT_EQ(match.status(kOne).match, match.status(kTwo).match);
    EXPECT_EQ(match.status(kOne).members, (SeatSet{kOne, kTwo}));
    EXPECT_TRUE(match.status(kThree).without_majority_for);
}

TEST(Partition, AHeadlessPeerContinuesAloneInTime) {
    SimulatedMatch match{{.options = {.kick_after = 2s}, .continue_alone_after = 12s}};
    match.run_for(1s);
    match.crash(kTwo);
    match.run_for(11800ms);
    EXPECT_FALSE(match.status(kOne).split);
    match.run_for(700ms);
    EXPECT_TRUE(match.status(kOne).split);
}

TEST(Partition, OneOfTwoThatWakesLateJoinsTheOneWhoWentOn) {
    SimulatedMatch match{{.options = {.kick_after = 2s}, .continue_alone_after = 12s}};
    match.run_for(1s);
    match.freeze(kTwo, 16s);
    match.run_for(20s);
    EXPECT_EQ(match.status(kTwo).match, match.status(kOne).match);
    EXPECT_EQ(match.status(kTwo).members, match.players());
    EXPECT_TRUE(match.status(kTwo).split);
}

TEST(FaultSimulator, FindsNothingWrongInThreeHundredSeeds) {
    for (std::uint64_t seed = 1; seed <= 300; ++seed) {
        EXPECT_EQ(run_faults(seed).failure, "") << "bench_faults " << seed;
    }
}

TEST(FaultSimulator, SeedsThatOnceFailedPass) {
    for (const std::uint64_t seed :
         {306,   310,   376,   405,   581,   722,   3995,  5456,  6744,  8350,
          8701,  11426, 15266, 16063, 23017, 28664, 28770, 49381, 55587, 59163,
          59437, 61018, 65074, 73772, 75909, 83818, 84395, 86398, 99460, 101533}) {
        EXPECT_EQ(run_faults(seed).failure, "") << "bench_faults " << seed;
    }
}

TEST(FaultSimulator, CatchesABrokenKickAgreement) {
    std::string failure;
    for (std::uint64_t seed = 1; seed <= 300 && failure.find("disagrees") == std::string::npos;
         ++seed) {
        failure = run_faults(seed, Flaw::KickIgnoresReports).failure;
    }
    EXPECT_THAT(failure, testing::HasSubstr("disagrees about turn"));
}

} // namespace
} // namespace cohort::net
