#include "net/session/turns/session_state.hpp"
#include "tests/net/support/story.hpp"

namespace cohort::net {
namespace {

TEST(Turns, ACommandRunsTwoTurnsLaterInSoloPlay) {
    SimulatedMatch match{{.peers = 1}};
    match.run_for(520ms);
    match.give(kOne);
    match.run_for(40ms);
    EXPECT_EQ(match.session(kOne).pending_commands().at(0).turn, 12);
    EXPECT_THAT(match.peer(kOne).executed(), IsEmpty());
    match.run_for(50ms);
    EXPECT_THAT(match.peer(kOne).executed(), SizeIs(1));
    EXPECT_NEAR(match.status(kOne).latency.mean_ms, 80, 0.1);
    EXPECT_EQ(match.network().traffic(match.peer(kOne).address).sent_bytes, 0);
}

TEST(Turns, ClassicPaceCostsOneToTwoTurns) {
    SimulatedMatch match{{.peers = 3, .options = {kClassicPace, true}}};
    match.run_for(1s);
    for (int order = 0; order < 100; ++order) {
        match.give(kTwo);
        match.run_for(137ms);
    }
    const SessionStatus status = match.status(kTwo);
    EXPECT_NEAR(status.latency.mean_ms, 300, 10);
    EXPECT_NEAR(status.latency.p95_ms, 390, 10);
    EXPECT_EQ(status.stalls, 0);
}

TEST(Turns, NobodyStartsBeforeTheSlowestHasLoadedAndThenAllAreInPhase) {
    SimulatedMatch match{{.peers = 3, .faults = kFairLink.faults()}};
    match.peer(kThree).loads_at = Time{30s};
    match.run_for(30s);
    EXPECT_EQ(match.peer(kOne).next_turn, 0);
    match.run_for(2s);
    EXPECT_THAT(match.peer(kOne).kicked(), IsEmpty());
    EXPECT_LT(match.status(kOne).stalled, 50ms);
    EXPECT_LT(std::chrono::abs(match.status(kOne).peers[1].clock_lead), 20ms);
}

TEST(Turns, ClocksThatDriftStayInPhase) {
    SimulatedMatch match{{.peers = 4, .clock_drift = 0.01}};
    EXPECT_NEAR(ticks_in(match, kOne, 60s), 1200, 14);
    for (const Seat seat : match.players()) {
        EXPECT_EQ(match.status(seat).stalls, 0);
    }
}

TEST(Turns, LongCommandsAndFloodsArriveWhole) {
    SimulatedMatch match{{.peers = 3, .faults = kFairLink.faults()}};
    match.run_for(1s);
    EXPECT_TRUE(match.give(kOne, kMaxCommandBytes));
    EXPECT_FALSE(match.give(kOne, kMaxCommandBytes + 1));
    std::size_t taken = 1;
    for (; match.give(kTwo); ++taken) {
    }
    match.run_for(7s);
    EXPECT_THAT(match.peer(kThree).executed(), SizeIs(taken));
    EXPECT_EQ(find_breach(match), "");
}

TEST(Turns, ACommandForAnothersSeatOrARepeatDoesNothing) {
    SessionState session_state{{.players = {{kOne}, {kTwo}}}};
    const auto order = [](Seat seat) {
        return encode(BundleItem{CommandPart{seat, 1, false, {5}}});
    };
    EXPECT_THAT(
        session_state.advance({.bundles = {{kOne, order(kTwo)}, {kThree, order(kThree)}}}).commands,
        IsEmpty());
    EXPECT_THAT(session_state.advance({.bundles = {{kTwo, order(kTwo)}}}).commands, SizeIs(1));
    EXPECT_THAT(session_state.advance({.bundles = {{kOne, {0xff}}, {kTwo, order(kTwo)}}}).commands,
                IsEmpty());
}

TEST(Turns, JunkAndReplaysAreCountedAndDisturbNothing) {
    SimulatedMatch match{{}};
    Bytes recorded;
    match.tap = [&](const Flight& flight) {
        recorded = flight.to == match.peer(kOne).address ? flight.bytes : recorded;
    };
    match.run_for(1s);
    const DropCounts before = match.status(kOne).dropped;
    Bytes forged = recorded;
    forged.back() ^= 1;
    for (const Bytes& junk : {recorded, forged, Bytes{}, Bytes(40, 0x10), Bytes(1200, 0x12)}) {
        match.peer(kOne).inbox.push_back({Address::loopback(9), junk});
    }
    EXPECT_EQ(ticks_in(match, kOne, 1s), 20);
    EXPECT_THAT(match.status(kOne).dropped,
                testing::FieldsAre(testing::Gt(before.malformed), before.replayed + 1,
                                   before.unauthenticated + 1, 1));
    EXPECT_EQ(match.status(kOne).peers[0].address, match.peer(kTwo).address);
}

TEST(Pace, MeetsItsTargetsOnEachGradeOfLink) {
    const auto check = [](const LinkGrade& link, double latency_ms, double stalled_share) {
        const PaceResult result = try_pace(link, 99, 40s);
        EXPECT_LE(result.latency_ms, latency_ms);
        EXPECT_LE(result.stalled_share, stalled_share);
    };
    check(kGoodLink, 80, 0.001);
    check(kFairLink, 160, 0.005);
    check(kPoorLink, 320, 0.01);
}

TEST(Pace, FitsTheLinkFromTheFirstTurn) {
    constexpr int kMatches = 10;
    Duration stalled{};
    for (std::uint64_t seed = 1; seed <= kMatches; ++seed) {
        SimulatedMatch match{{.peers = 4, .seed = seed, .faults = kFairLink.faults()}};
        match.run_for(4s);
        EXPECT_EQ(match.peer(kOne).noted(Note::PaceChanged).at(0).turn, 0);
        stalled += match.status(kOne).stalled;
    }
    EXPECT_LT(to_ms(stalled) / kMatches, 50);
}

TEST(Pace, AdaptsToHeavyLoss) {
    SimulatedMatch match{{.peers = 3, .faults = {}}};
    for (const Seat seat : {kOne, kTwo}) {
        match.network().set_faults(match.peer(kThree).address, match.peer(seat).address,
                                   Faults{.loss = 0.8});
    }
    match.run_for(10s);
    const Duration before = match.status(kOne).stalled;
    match.run_for(20s);
    EXPECT_LT(to_ms(match.status(kOne).stalled - before), 1000);
    EXPECT_THAT(match.peer(kOne).kicked(), IsEmpty());
}

TEST(Pace, RisesAtOnceFallsSlowlyAndLosesNoCommand) {
    SimulatedMatch match{{.peers = 3}};
    const auto play = [&](Duration length) {
        for (const Time end = match.now() + length; match.now() < end; match.run_for(70ms)) {
            match.give(kTwo);
        }
        return match.status(kOne).pace;
    };
    EXPECT_EQ(play(3s), (Pace{50ms, 2}));
    match.network().set_faults({.delay = 500ms});
    EXPECT_GT(play(4s).turn, 150ms);
    EXPECT_EQ(play(30s), (Pace{300ms, 3}));
    match.network().set_faults({.delay = 20ms});
    EXPECT_EQ(play(2s).turn, 300ms);
    EXPECT_EQ(play(40s), (Pace{50ms, 2}));
    match.run_for(1s);
    EXPECT_THAT(match.peer(kOne).kicked(), IsEmpty());
    EXPECT_EQ(find_breach(match), "");
}

TEST(Pace, ASlowComputerIsNamedAndDoesNotLengthenTurns) {
    SimulatedMatch match{{.peers = 3}};
    match.run_for(2s);
    match.peer(kThree).simulates_at = match.now() + 3s;
    match.run_for(2s);
    const SessionStatus status = match.status(kOne);
    ASSERT_TRUE(status.waiting);
    EXPECT_EQ(status.waiting->awaited, SeatSet{kThree});
    EXPECT_EQ(status.waiting->cause, StallCause::SlowComputer);
    match.run_for(3s);
    EXPECT_THAT(match.peer(kOne).noted(Note::PaceChanged), IsEmpty());
}

TEST(Pause, AnyonePausesAnyoneResumesAndOrdersWait) {
    SimulatedMatch match{{.peers = 3}};
    match.run_for(1s);
    match.session(kTwo).set_paused(true);
    match.give(kTwo);
    match.run_for(500ms);
    match.give(kTwo);
    EXPECT_EQ(ticks_in(match, kOne, 20s), 0);
    EXPECT_EQ(match.status(kOne).paused_by, kTwo);
    EXPECT_THAT(match.peer(kOne).executed(), IsEmpty());
    match.session(kThree).set_paused(false);
    EXPECT_GT(ticks_in(match, kOne, 1s), 15);
    EXPECT_THAT(match.peer(kOne).executed(), SizeIs(2));
    EXPECT_LT(match.status(kTwo).latency.p95_ms, 200);
}

TEST(Pause, MoreOrdersThanTheOthersHoldAreAllCarriedOut) {
    SimulatedMatch match{{.peers = 3}};
    match.run_for(1s);
    match.session(kOne).set_paused(true);
    match.run_for(500ms);
    for (const Seat seat : {kOne, kTwo, kThree}) {
        for (int order = 0; order < 250; ++order) {
            ASSERT_TRUE(match.session(seat).give(match.now(), seat, Bytes(1000)));
        }
    }
    match.run_for(30s);
    match.session(kOne).set_paused(false);
    match.run_for(30s);
    EXPECT_THAT(match.peer(kOne).executed(), SizeIs(750));
}

TEST(Pause, TheSixthInARowIsRefused) {
    SimulatedMatch match{{}};
    for (int attempt = 0; attempt < 6; ++attempt) {
        match.session(kTwo).set_paused(true);
        match.run_for(500ms);
        match.session(kOne).set_paused(false);
        match.run_for(500ms);
    }
    EXPECT_THAT(match.peer(kOne).noted(Note::Paused), SizeIs(5));
    EXPECT_THAT(match.peer(kOne).noted(Note::Refused), SizeIs(1));
    EXPECT_EQ(match.status(kTwo).pauses_left, 0);
    EXPECT_EQ(match.status(kOne).pauses_left, 5);
}

TEST(Speed, ChangesHowFastTicksArePlayedForEveryone) {
    SimulatedMatch match{{}};
    for (const std::uint16_t percent : {150, 50, 200}) {
        match.session(kTwo).set_speed(percent);
        match.run_for(1s);
        EXPECT_NEAR(ticks_in(match, kOne, 10s), 2 * percent, 3);
    }
}

TEST(Chat, ReachesOnlyItsAddresseesAndFlowsInAStall) {
    SimulatedMatch match{{.peers = 4, .faults = {.delay = 20ms, .loss = 0.3}}};
    match.run_for(2s);
    match.crash(kFour);
    match.run_for(1s);
    match.session(kOne).chat({kTwo}, "psst");
    match.session(kOne).chat(SeatSet::all(),
                             "x" + std::string(kMaxChatBytes - 2, '.') + "\xc3\xa9");
    match.run_for(2s);
    EXPECT_EQ(match.peer(kTwo).heard<ChatHeard>().at(0).text, "psst");
    ASSERT_THAT(match.peer(kThree).heard<ChatHeard>(), SizeIs(1));
    EXPECT_THAT(match.peer(kThree).heard<ChatHeard>()[0].text, SizeIs(kMaxChatBytes - 1));
    EXPECT_EQ(match.peer(kThree).heard<ChatHeard>()[0].from, kOne);
}

TEST(Repair, TheOddOneOutLoadsTheSourcesWorldAndNobodyWaits) {
    SimulatedMatch match{{.peers = 3}};
    match.run_for(2s);
    match.peer(kOne).world.damage = 7;
    match.run_for(4s);
    EXPECT_EQ(match.peer(kOne).world.damage, 0);
    const auto loads = match.peer(kOne).heard<LoadSnapshot>();
    ASSERT_THAT(loads, SizeIs(1));
    EXPECT_EQ(decode<ToyWorld>(*loads[0].desynced_world)->damage, 7);
    EXPECT_EQ(decode<ToyWorld>(*loads[0].desynced_world)->tick, loads[0].tick);
    EXPECT_EQ(match.peer(kThree).noted(Note::Desynced).at(0).note.source, kTwo);
    EXPECT_THAT(match.peer(kThree).noted(Note::Repaired), SizeIs(1));
    EXPECT_EQ(match.status(kOne).repairs, 1);
    EXPECT_EQ(match.status(kTwo).repairs, 0);
    EXPECT_EQ(match.status(kTwo).stalls, 0);
}

TEST(Repair, InATieTheFirstSeatIsRight) {
    SimulatedMatch match{{}};
    match.run_for(2s);
    match.peer(kOne).world.damage = 7;
    match.run_for(4s);
    EXPECT_EQ(match.peer(kTwo).world.damage, 7);
}

TEST(Repair, AnotherSourceStepsInWhenTheFirstCrashes) {
    SimulatedMatch match{{.peers = 4, .options = {.kick_after = 2s}}};
    match.run_for(2s);
    match.peer(kFour).world.damage = 7;
    ASSERT_TRUE(
        match.run_until([&] { return !match.peer(kOne).noted(Note::Desynced).empty(); }, 3s));
    match.crash(kOne);
    match.run_for(7s);
    EXPECT_EQ(match.peer(kFour).world.damage, 0);
}

TEST(Repair, ADesyncThatKeepsComingBackEndsInsteadOfLooping) {
    SimulatedMatch match{{.peers = 3}};
    match.peer(kThree).always_desyncs = true;
    match.run_for(20s);
    EXPECT_EQ(match.peer(kThree).ending, Ending::BeyondRepair);
    EXPECT_EQ(match.status(kThree).repairs, 3);
    EXPECT_EQ(match.status(kOne).members, (SeatSet{kOne, kTwo}));
}

} // namespace
} // namespace cohort::net
