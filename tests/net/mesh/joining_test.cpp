#include "net/session/baselines.hpp"
#include "net/session/inquiry.hpp"
#include "tests/net/support/story.hpp"

namespace cohort::net {
namespace {

TEST(Rejoin, ACrashedPlayerTakesBackTheSeatWhileTheOthersPlayOn) {
    SimulatedMatch match{{.peers = 3, .options = {.kick_after = 2s}}};
    grow_worlds(match, 100'000);
    match.run_for(1s);
    match.crash(kOne);
    match.run_for(5s);
    const Duration stalled = match.status(kTwo).stalled;
    const SimulatedPeer& joiner = match.restart(kOne, {kThree});
    match.run_for(450ms);
    const SessionStatus midway = match.status(kOne);
    EXPECT_EQ(midway.phase, Phase::Downloading);
    EXPECT_THAT(midway.join_progress, testing::AllOf(testing::Gt(0.2), testing::Lt(0.8)));
    EXPECT_FALSE(match.give(kOne));
    ASSERT_TRUE(plays_within(match, kOne, 2s));
    EXPECT_TRUE(match.give(kOne));
    match.run_for(2s);

    EXPECT_THAT(joiner.heard<Welcomed>().at(0).roster.welcome, ElementsAre(1, 2, 3));
    EXPECT_EQ(joiner.world.ballast, match.peer(kTwo).world.ballast);
    EXPECT_EQ(match.peer(kTwo).mine, SeatSet{kTwo});
    EXPECT_EQ(match.status(kTwo).stalled, stalled);
    EXPECT_EQ(find_breach(match), "");
}

TEST(Rejoin, ANewProcessCountsAsTheOldOnesGoodbye) {
    for (const int peers : {2, 3}) {
        SimulatedMatch match{{.peers = peers, .options = {.kick_after = 0s}}};
        match.run_for(2s);
        for (const Seat seat : match.players() - SeatSet{kOne}) {
            match.restart(seat, {kOne});
        }
        match.run_for(4s);
        EXPECT_EQ(match.status(kTwo).members, match.players());
        EXPECT_EQ(first_reason(match, kOne), KickReason::Left);
        EXPECT_FALSE(match.status(kOne).split);
        EXPECT_EQ(find_breach(match), "");
    }
}

TEST(Rejoin, WorksInAPause) {
    SimulatedMatch match{{}};
    match.session(kOne).set_paused(true);
    match.run_for(1s);
    match.restart(kTwo, {kOne});
    EXPECT_TRUE(plays_within(match, kTwo, 3s));
    EXPECT_EQ(match.status(kTwo).paused_by, kOne);
}

TEST(Rejoin, NobodyWaitsForAJoinerWhoseSimulationIsStuck) {
    SimulatedMatch match{{.peers = 3, .options = {.kick_after = 1s}}};
    match.run_for(1s);
    match.crash(kThree);
    match.run_for(2s);
    SimulatedPeer& joiner = match.restart(kThree, {kOne});
    ASSERT_TRUE(
        match.run_until([&] { return match.status(joiner).phase == Phase::Downloading; }, 1s));
    joiner.simulates_at = match.now() + 20s;
    const Duration stalled = match.status(kOne).stalled;
    match.run_for(20s);
    EXPECT_EQ(match.status(kOne).stalled, stalled);
    EXPECT_TRUE(plays_within(match, kThree, 3s));
}

TEST(Rejoin, AJoinerThatDiesOnTheWayCostsALonePlayerNoMajority) {
    for (Duration into = 0ms; into < 400ms; into += 20ms) {
        SimulatedMatch match{{.options = {.kick_after = 0s}}};
        match.run_for(500ms);
        match.session(kTwo).leave();
        match.run_for(1s);
        match.restart(kTwo, {kOne});
        match.run_for(into);
        match.crash(kTwo);
        match.run_for(2s);
        ASSERT_EQ(ticks_in(match, kOne, 1s), 20) << to_ms(into);
    }
}

TEST(Rejoin, GoesOnWithAnotherMemberWhenTheSourceCrashesInTheTransfer) {
    SimulatedMatch match{{.peers = 4, .options = {.kick_after = 1s}}};
    grow_worlds(match, 100'000);
    match.run_for(1s);
    match.restart(kFour, {kOne});
    match.run_for(600ms);
    match.crash(kOne);
    EXPECT_TRUE(plays_within(match, kFour, 7s));
    EXPECT_THAT(match.peer(kFour).heard<Welcomed>(), SizeIs(1));
}

TEST(Rejoin, AStrangerAndAnEmptyAddressEachGetTheirOwnEnding) {
    SimulatedMatch match{{}};
    const auto& stranger = match.join(SimulatedMatch::identity(7), {{match.peer(kOne).address}});
    const auto& astray = match.join(SimulatedMatch::identity(2), {{Address::loopback(9)}});
    match.run_for(14s);
    EXPECT_EQ(stranger.ending, Ending::NoSeat);
    EXPECT_FALSE(astray.ending);
    match.run_for(1100ms);
    EXPECT_EQ(astray.ending, Ending::Unreachable);
}

TEST(Spectator, WatchesLateChatsAndIsNeverWaitedFor) {
    SimulatedMatch match{{}};
    match.run_for(5s);
    SimulatedPeer& spectator = match.spectate({kTwo});
    match.run_for(1s);
    match.session(kOne).chat({kTwo}, "allies");
    match.session(kOne).chat(SeatSet::all(), "all");
    spectator.session().chat({}, "hello");
    EXPECT_FALSE(match.give(spectator, kTwo, {1}));
    match.run_for(1s);
    EXPECT_NEAR(spectator.next_turn, match.peer(kOne).next_turn, 3);
    ASSERT_THAT(spectator.heard<ChatHeard>(), SizeIs(1));
    EXPECT_EQ(spectator.heard<ChatHeard>()[0].from, kOne);
    EXPECT_EQ(match.peer(kOne).heard<ChatHeard>().at(0).from, Seat::None);

    spectator.frozen_until = match.now() + 6s;
    match.run_for(12s);
    EXPECT_EQ(match.status(kOne).stalls, 0);
    EXPECT_NEAR(spectator.next_turn, match.peer(kOne).next_turn, 3);
}

TEST(Spectator, OutlivesItsSourceAndMendsItsOwnDesync) {
    SimulatedMatch match{{.peers = 3}};
    SimulatedPeer& spectator = match.spectate({kOne});
    match.run_for(2s);
    match.session(kOne).leave();
    match.run_for(2s);
    spectator.world.damage = 1;
    match.run_for(3s);
    EXPECT_EQ(spectator.world.damage, 0);
    EXPECT_EQ(match.status(spectator).repairs, 1);
    EXPECT_NEAR(spectator.next_turn, match.peer(kTwo).next_turn, 3);
    spectator.always_desyncs = true;
    match.run_for(10s);
    EXPECT_EQ(spectator.ending, Ending::BeyondRepair);
}

TEST(Spectator, SeesTheLastTurnAndEndsWhenAllHaveLeft) {
    SimulatedMatch match{{}};
    const SimulatedPeer& spectator = match.spectate({kOne});
    match.run_for(2s);
    match.session(kOne).leave();
    match.session(kTwo).leave();
    match.run_for(3s);
    EXPECT_EQ(spectator.ending, Ending::Left);
    EXPECT_EQ(spectator.next_turn, match.peer(kOne).next_turn);
}

TEST(Spectator, NeedsAPassAndRoom) {
    SimulatedMatch match{{.issuer = PassIssuer{{1}}}};
    const auto& wrong = match.spectate({kOne}, PassIssuer{{2}});
    const auto& right = match.spectate({kOne}, PassIssuer{{1}});
    match.run_for(2s);
    EXPECT_EQ(wrong.ending, Ending::NotAdmitted);
    EXPECT_THAT(wrong.heard<Welcomed>(), IsEmpty());
    EXPECT_EQ(match.status(right).phase, Phase::Watching);

    SimulatedMatch open{{}};
    for (std::size_t count = 0; count < kMaxSpectators; ++count) {
        open.spectate({kOne});
    }
    open.run_for(1s);
    const auto& late = open.spectate({kOne});
    open.run_for(1s);
    EXPECT_EQ(late.ending, Ending::NoSpectators);
}

TEST(Inquiry, LearnsOfTheSeatWithoutUnseatingItsPlayer) {
    SimulatedMatch match{{}};
    const Address asker = Address::loopback(9);
    Inquiry inquiry{SimulatedMatch::identity(2), Entropy::from_seed(1), {match.peer(kOne).address}};
    match.tap = [&](const Flight& flight) {
        if (flight.to == asker) {
            inquiry.receive(match.now(), {flight.from, flight.bytes});
        }
    };
    match.network().send(match.now(), asker, *inquiry.poll_datagram(match.now()));
    match.run_for(3s);
    ASSERT_TRUE(inquiry.answer());
    EXPECT_EQ(inquiry.answer()->seat, kTwo);
    EXPECT_EQ(inquiry.answer()->match, match.status(kOne).match);
    EXPECT_THAT(match.peer(kOne).kicked(), IsEmpty());
}

TEST(Snapshot, IsADeltaAgainstTheNewestWorldThatBothHold) {
    const Bytes start = noise(300'000, 1);
    Bytes world = noise(300'000, 2);
    Baselines source;
    Baselines joiner;
    for (Baselines* side : {&source, &joiner}) {
        side->keep(start);
        side->keep(world);
    }
    joiner.keep(noise(10, 3));
    world[1234] ^= 1;
    Packed packed = source.pack(world, joiner.offer());
    EXPECT_LT(packed.bytes.size(), 200);
    EXPECT_EQ(joiner.unpack(packed), world);
    EXPECT_FALSE(Baselines{}.unpack(packed));
    packed.bytes[packed.bytes.size() - 2] ^= 1;
    EXPECT_FALSE(joiner.unpack(packed));
}

} // namespace
} // namespace cohort::net
