#include "tests/net/star/either_hub.hpp"

namespace cohort::net {
namespace {

using StarTakeover = EitherHub;
INSTANTIATE_TEST_SUITE_P(, StarTakeover, testing::Bool(), hub_name);

bool runs_a_hub(SimulatedMatch& match, Seat seat) {
    return match.status(seat).star->hub == seat;
}

TEST_P(StarTakeover, OneWhoHearsTheOthersButIsNotHeardOpensNoHub) {
    SimulatedMatch match{star({.peers = 5, .options = {.kick_after = 3s}})};
    match.run_for(1s);
    match.crash(kOne);
    match.crash(hub());
    for (const Seat other : {kThree, kFour, kFive}) {
        match.cut(kTwo, other);
    }
    EXPECT_FALSE(match.run_until([&] { return runs_a_hub(match, kTwo); }, 8s));
    EXPECT_TRUE(runs_a_hub(match, kThree));
    match.heal();
    match.run_for(8s);

    EXPECT_EQ(match.status(kTwo).members, match.players() - SeatSet{kOne});
    EXPECT_FALSE(match.status(kTwo).split);
    EXPECT_EQ(find_breach(match), "");
}

TEST_P(StarTakeover, UnderHeavyLossTheLastTwoOfThreeNeverBothOpenAHub) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        SimulatedMatch match{star({.peers = 3, .seed = seed, .options = {.kick_after = 3s}})};
        match.run_for(1s);
        match.crash(kOne);
        match.crash(hub());
        match.network().set_faults({.delay = 100ms, .loss = 0.8});
        EXPECT_FALSE(match.run_until(
            [&] { return runs_a_hub(match, kTwo) && runs_a_hub(match, kThree); }, 15s))
            << seed;
    }
}

TEST_P(StarTakeover, AHubWhoseElectorsNeverComeRunsNoTurnUntilItMarksASplit) {
    SimulatedMatch match{star({.peers = 3, .options = {.kick_after = 3s}})};
    match.run_for(1s);
    match.crash(kOne);
    match.crash(hub());
    ASSERT_TRUE(match.run_until([&] { return runs_a_hub(match, kTwo); }, 5s));
    match.partition({kTwo});
    EXPECT_EQ(ticks_in(match, kTwo, 5s), 0U);
    EXPECT_TRUE(match.status(kTwo).waiting.value().awaited.contains(kThree));
    match.run_for(5s);

    EXPECT_EQ(match.status(kTwo).members, SeatSet{kTwo});
    EXPECT_TRUE(match.status(kTwo).split);
}

TEST_P(StarTakeover, OneWhoWasCutOffDoesNotTakeTheMatchBackInTime) {
    for (const Duration away : {200ms, 12000ms}) {
        SimulatedMatch match{star({.peers = 5})};
        match.run_for(1s);
        match.partition({kTwo});
        match.run_for(away);
        match.crash(kOne);
        match.crash(hub());
        match.heal();
        const TurnNumber played = match.peer(kThree).next_turn;
        match.run_for(14s);

        EXPECT_TRUE(runs_a_hub(match, kThree));
        EXPECT_THAT(match.peer(kFour).heard<WasKicked>(), IsEmpty());
        EXPECT_GT(match.peer(kTwo).next_turn, played);
        EXPECT_EQ(find_breach(match), "");
    }
}

TEST(StarRejoin, ACrashedHubFindsTheNextThoughOthersAnswerSoonerThanItsGuide) {
    SimulatedMatch match{{.peers = 4, .options = {.star = true}}};
    match.run_for(1s);
    // The last of those that it comes through is its guide, and still names the hub that is gone.
    SimulatedPeer& returned = match.restart(kOne, {kTwo, kThree, kFour});
    match.network().set_faults(match.address_of(kFour), returned.address, Faults{.delay = 60ms});

    EXPECT_TRUE(match.run_until([&] { return returned.playing(); }, 14s));
    EXPECT_EQ(find_breach(match), "");
}

TEST_P(StarTakeover, AHubPassesOnANewAddressAtOnce) {
    SimulatedMatch match{star({.peers = 3, .options = {.kick_after = 3s}})};
    match.run_for(1s);
    match.move(kTwo);
    match.move(kThree);
    bool heard = false;
    match.tap = [&](const Flight& flight) { heard = heard || flight.to == match.address_of(kTwo); };
    ASSERT_TRUE(match.run_until([&] { return heard; }, 1s));
    match.crash(kOne);
    match.crash(hub());
    match.run_for(6s);

    EXPECT_EQ(match.status(kThree).star->hub, kTwo);
}

TEST_P(StarTakeover, TwoWhoMoveAsTheHubCrashesAreEachOfferedToContinueAlone) {
    SimulatedMatch match{star({.peers = 3, .options = {.kick_after = 3s}})};
    match.run_for(1s);
    match.move(kTwo);
    EXPECT_TRUE(
        match.address_knowledge().could_meet(match.address_of(kTwo), match.address_of(kThree)));
    match.move(kThree);
    match.crash(kOne);
    match.crash(hub());
    match.run_for(10s);
    EXPECT_FALSE(
        match.address_knowledge().could_meet(match.address_of(kTwo), match.address_of(kThree)));
    for (const Seat seat : {kTwo, kThree}) {
        EXPECT_THAT(match.peer(seat).heard<MajorityLost>(), SizeIs(1));
        match.session(seat).continue_alone();
        EXPECT_GT(ticks_in(match, seat, 2s), 30U);
        EXPECT_TRUE(match.status(seat).split);
    }
    EXPECT_EQ(find_breach(match), "");
}

TEST_P(StarTakeover, OneWhoChoosesASplitLaterJoinsTheOneThatIsThere) {
    SimulatedMatch match{star({.peers = 3, .options = {.kick_after = 0s}})};
    match.run_for(1s);
    match.crash(kOne);
    match.crash(hub());
    match.run_for(3s);
    match.session(kThree).continue_alone();
    match.run_for(3s);
    ASSERT_TRUE(runs_a_hub(match, kThree));
    match.session(kTwo).continue_alone();
    match.run_for(3s);

    EXPECT_EQ(match.status(kTwo).star->hub, kThree);
    EXPECT_EQ(match.status(kTwo).match, match.status(kThree).match);
}

TEST(StarTermHistory, PartsFromAnotherAtTheFirstHubThatTheyDoNotShare) {
    const star::TermHistory first;
    const star::TermHistory second = first.followed_by({2, kTwo}, 100);
    const star::TermHistory third = second.followed_by({4, kThree}, 300);
    EXPECT_EQ(second.parts_from(third), 300U);
    EXPECT_EQ(first.parts_from(third), 100U);
    EXPECT_EQ(first.followed_by({3, kFour}, 90).parts_from(third), 90U);
}

TEST(StarTermHistory, AlwaysFitsInTheReplyToAHello) {
    constexpr std::uint32_t kLargest = std::numeric_limits<std::uint32_t>::max();
    star::StarHelloReply hello_reply;
    for (int count = 0; count < 20; ++count) {
        hello_reply.history = hello_reply.history.followed_by({kLargest, kLastSeat}, kLargest);
    }
    EXPECT_LE(encode(hello_reply).size(), kMaxAnswerBytes);
}

} // namespace
} // namespace cohort::net
