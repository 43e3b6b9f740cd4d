#include "net/session/inquiry.hpp"
#include "tests/net/star/either_hub.hpp"

namespace cohort::net {
namespace {

using StarMembers = EitherHub;
INSTANTIATE_TEST_SUITE_P(, StarMembers, testing::Bool(), hub_name);

TEST_P(StarMembers, ASilentPlayerIsKickedAndRejoinsByItself) {
    SimulatedMatch match{star({.peers = 3, .options = {.kick_after = 2s}})};
    match.run_for(1s);
    match.freeze(kThree, 4s);
    match.run_for(3500ms);
    EXPECT_EQ(first_reason(match, kTwo), KickReason::Silent);
    EXPECT_TRUE(match.peer(kOne).mine.contains(kThree));
    match.run_for(3s);

    EXPECT_TRUE(match.peer(kThree).heard<WasKicked>().at(0).rejoining);
    EXPECT_EQ(match.status(kTwo).members, match.players());
    EXPECT_EQ(match.status(kTwo).stalled, 0s);
    EXPECT_EQ(find_breach(match), "");
}

TEST_P(StarMembers, OneWhoFallsEverFurtherBehindIsWarnedAndThenKicked) {
    SimulatedMatch match{star({.options = {.kick_after = 2s}})};
    match.run_for(1s);
    match.peer(kTwo).simulates_at = match.now() + 13s;
    match.run_for(8s);
    EXPECT_EQ(match.peer(kOne).heard<Warned>().at(0).seat, kTwo);
    match.run_for(6s);
    EXPECT_EQ(first_reason(match, kOne), KickReason::Late);
    EXPECT_EQ(match.peer(kTwo).ending, Ending::KickedLate);
}

TEST_P(StarMembers, MostVotesKickEvenTheHost) {
    SimulatedMatch match{star({.peers = 3})};
    match.run_for(1s);
    match.session(kTwo).vote_kick(kOne, true);
    match.run_for(1s);
    EXPECT_EQ(match.status(kThree).peers.at(0).voters, SeatSet{kTwo});
    EXPECT_THAT(match.peer(kTwo).kicked(), IsEmpty());
    match.session(kThree).vote_kick(kOne, true);
    match.run_for(2s);

    EXPECT_EQ(match.peer(kOne).ending, Ending::KickedByVote);
    EXPECT_NEAR(ticks_in(match, kThree, 2s), 40, 3);
}

TEST_P(StarMembers, TheHostLeavesItsLastCommandsItsBotsAndTheMatchToTheOthers) {
    SimulatedMatch match{star({.peers = 3, .bots = {kFour}})};
    play_busily(match, 1s);
    const MatchId id = match.status(kTwo).match;
    match.give(kOne, 2000);
    match.give(kThree, kMaxCommandBytes);
    match.session(kOne).leave();
    play_busily(match, 2s);
    match.run_for(1s);

    EXPECT_EQ(match.peer(kOne).ending, Ending::Left);
    EXPECT_EQ(first_reason(match, kTwo), KickReason::Left);
    EXPECT_THAT(match.peer(kTwo).executed(), testing::IsSupersetOf(match.peer(kOne).owed));
    EXPECT_EQ(match.peer(kTwo).mine | match.peer(kThree).mine,
              (SeatSet{kOne, kTwo, kThree, kFour}));
    EXPECT_THAT(match.peer(kThree).heard<WasKicked>(), IsEmpty());
    EXPECT_LT(match.status(kThree).stalled, GetParam() ? 1ms : 250ms);
    EXPECT_EQ(match.status(kTwo).match, id);
    EXPECT_EQ(find_breach(match), "");
}

TEST_P(StarMembers, WhenTheHubCrashesAPlayersGameTakesOver) {
    SimulatedMatch match{star({.peers = 3, .options = {.kick_after = 3s}})};
    play_busily(match, 1s);
    match.crash(hub());
    play_busily(match, 2500ms);
    EXPECT_TRUE(match.status(kThree).waiting.value().kick_in);
    play_busily(match, 2s);
    match.restart(kOne, {kThree});
    ASSERT_TRUE(plays_within(match, kOne, 8s));
    match.run_for(1s);

    EXPECT_NE(match.status(kThree).star->hub, hub());
    EXPECT_FALSE(match.status(kThree).split);
    EXPECT_THAT(match.peer(kThree).heard<MajorityLost>(), IsEmpty());
    EXPECT_EQ(find_breach(match), "");
}

TEST_P(StarMembers, OneWhoAloneLosesTheHubWaitsAndMayContinueAsASplit) {
    SimulatedMatch match{star({.peers = 3, .options = {.kick_after = 3s}})};
    match.run_for(1s);
    cut_off(match, kThree);
    match.run_for(8s);
    EXPECT_THAT(match.peer(kThree).heard<MajorityLost>(), SizeIs(1));
    match.session(kThree).continue_alone();
    match.run_for(2s);

    EXPECT_TRUE(match.status(kThree).split);
    EXPECT_EQ(match.status(kThree).members, SeatSet{kThree});
    EXPECT_FALSE(match.status(kTwo).split);
    EXPECT_EQ(match.status(kTwo).stalled, 0s);
}

TEST_P(StarMembers, TwoWhoChooseASplitAtOneMomentStayTogether) {
    SimulatedMatch match{star({.peers = 5, .options = {.kick_after = 3s}})};
    match.run_for(1s);
    match.partition({kFour, kFive});
    match.run_for(8s);
    match.session(kFour).continue_alone();
    match.session(kFive).continue_alone();
    play_busily(match, 10s);
    match.run_for(1s);

    EXPECT_EQ(match.status(kFive).members, (SeatSet{kFour, kFive}));
    EXPECT_EQ(match.status(kFive).match, match.status(kFour).match);
    EXPECT_EQ(find_breach(match), "");
}

TEST_P(StarMembers, OneWhoIsCutOffJustBeforeATakeoverOpensNoHub) {
    SimulatedMatch match{star({.peers = 5, .options = {.kick_after = 3s}})};
    match.run_for(1s);
    match.crash(kOne);
    match.crash(hub());
    match.run_for(2500ms);
    match.partition({kTwo});
    match.run_for(12s);

    EXPECT_EQ(match.status(kTwo).star->hub, hub());
    EXPECT_TRUE(match.status(kTwo).without_majority_for);
    EXPECT_EQ(match.status(kThree).star->hub, kThree);
    EXPECT_FALSE(match.status(kThree).split);
}

TEST_P(StarMembers, AHubThatLosesTheMajorityMomentsApartMarksASplit) {
    SimulatedMatch match{star({.peers = 5, .options = {.kick_after = 1s}})};
    match.run_for(2s);
    cut_off(match, kTwo);
    match.run_for(500ms);
    cut_off(match, kFour);
    cut_off(match, kFive);
    match.run_for(2s);

    EXPECT_EQ(match.status(kThree).members, (SeatSet{kOne, kThree}));
    EXPECT_TRUE(match.status(kThree).split);
}

TEST(StarHost, WhoWakesToFindAnotherHubJoinsIt) {
    SimulatedMatch match{{.peers = 3, .options = {.kick_after = 3s, .star = true}}};
    match.run_for(1s);
    match.freeze(kOne, 8s);
    match.run_for(12s);
    EXPECT_EQ(match.status(kOne).star->hub, kTwo);
    EXPECT_EQ(match.status(kTwo).members, match.players());
    EXPECT_EQ(find_breach(match), "");
}

TEST(StarServer, FinishesOnceAllHaveLeftOrNobodyComes) {
    for (const bool leave : {true, false}) {
        SimulatedMatch match{{.options = {.star = true, .on_server = true}}};
        match.run_for(leave ? 1s : 0s);
        for (const Seat seat : match.players()) {
            leave ? match.session(seat).leave() : match.crash(seat);
        }
        EXPECT_TRUE(match.run_until([&] { return match.server() == nullptr; }, leave ? 1s : 240s));
    }
}

TEST(StarServer, ThatStopsHandsTheMatchToAPlayer) {
    SimulatedMatch match{{.peers = 3, .options = {.star = true, .on_server = true}}};
    play_busily(match, 1s);
    match.server()->close(match.now());
    play_busily(match, 1s);
    match.run_for(1s);
    EXPECT_EQ(match.server(), nullptr);
    EXPECT_EQ(match.status(kThree).members, match.players());
    EXPECT_LT(match.status(kThree).stalled, 250ms);
    EXPECT_EQ(find_breach(match), "");
}

TEST(StarServer, HoldsLittleOfALargeWorldOnItsWayToASlowJoiner) {
    SimulatedMatch match{{.options = {.star = true, .on_server = true}}};
    grow_worlds(match, 1'000'000);
    match.run_for(1s);
    const SimulatedPeer& spectator = match.spectate({kOne});
    match.network().set_faults(match.address_of({}), spectator.address, Faults{150ms, {}, 0.2});
    std::size_t most = 0;
    ASSERT_TRUE(match.run_until(
        [&] {
            most = std::max(most, match.server()->held_bytes());
            return match.status(spectator).phase == Phase::Watching;
        },
        60s));
    EXPECT_LT(most, 300'000U);
}

TEST_P(StarMembers, ACrashedPlayerTakesBackTheSeatWhileTheOthersPlayOn) {
    SimulatedMatch match{star({.peers = 3})};
    grow_worlds(match, 100'000);
    match.run_for(1s);
    const SimulatedPeer& joiner = match.restart(kTwo, {kThree});
    ASSERT_TRUE(plays_within(match, kTwo, 3s));
    play_busily(match, 1s);
    match.run_for(1s);

    EXPECT_THAT(joiner.heard<Welcomed>().at(0).roster.welcome, ElementsAre(1, 2, 3));
    EXPECT_EQ(joiner.world.ballast, match.peer(kThree).world.ballast);
    EXPECT_EQ(first_reason(match, kThree), KickReason::Left);
    EXPECT_EQ(match.status(kThree).stalled, 0s);
    EXPECT_EQ(find_breach(match), "");
}

TEST_P(StarMembers, TheNextHubFindsAJoinerWhoKnowsOnlyItsOldAddress) {
    SimulatedMatch match{star({.peers = 3})};
    match.run_for(1s);
    match.restart(kThree, {kTwo}).loads_at = match.now() + 3s;
    match.run_for(1s);
    ASSERT_EQ(match.status(kThree).phase, Phase::Loading);
    match.move(kTwo);
    match.crash(kOne);
    match.crash(hub());
    match.run_for(4s);
    match.session(kTwo).continue_alone();

    EXPECT_TRUE(plays_within(match, kThree, 10s));
    EXPECT_EQ(find_breach(match), "");
}

TEST_P(StarMembers, TwoWhoHaveChangedAddressFindEachOtherWhenTheHubCrashes) {
    SimulatedMatch match{star({.peers = 3})};
    match.run_for(1s);
    match.move(kTwo);
    match.move(kThree);
    match.run_for(1s);
    match.crash(kOne);
    match.crash(hub());
    match.run_for(30s);

    EXPECT_NEAR(ticks_in(match, kThree, 1s), 20, 3);
    EXPECT_EQ(match.status(kThree).members, (SeatSet{kTwo, kThree}));
    EXPECT_EQ(find_breach(match), "");
}

TEST_P(StarMembers, AnyMemberTellsAnInquirerWhereTheHubIs) {
    SimulatedMatch match{star({})};
    match.run_for(1s);
    constexpr Address kAsker = Address::loopback(1);
    for (const Seat asked : {hub(), kTwo}) {
        Inquiry inquiry{
            SimulatedMatch::identity(2), Entropy::from_seed(1), {match.address_of(asked)}};
        match.tap = [&](const Flight& flight) {
            if (flight.to == kAsker) {
                inquiry.receive(match.now(), {flight.from, flight.bytes});
            }
        };
        match.network().send(match.now(), kAsker, inquiry.poll_datagram(match.now()).value());
        match.run_for(200ms);
        EXPECT_EQ(inquiry.answer().value().hub.value().address, match.address_of(hub()));
        EXPECT_EQ(inquiry.answer()->seat, kTwo);
    }
}

TEST_P(StarMembers, APlayerTellsWhereTheHubIsOnlyToPlayersAndToThoseWithAPass) {
    const PassIssuer issuer{{1}};
    SimulatedMatch match{star({.issuer = issuer})};
    match.run_for(1s);
    const auto hub_told_to = [&](const Identity& asker, const std::optional<Pass>& pass) {
        const Address from = Address::loopback(9);
        Inquiry inquiry{
            asker, Entropy::from_seed(match.dice().next()), {match.address_of(kTwo)}, pass};
        match.tap = [&](const Flight& flight) {
            if (flight.to == from) {
                inquiry.receive({}, {flight.from, flight.bytes});
            }
        };
        match.network().send(match.now(), from, inquiry.poll_datagram({}).value());
        match.run_for(200ms);
        match.tap = nullptr;
        return inquiry.answer().value().hub.value().address;
    };
    const Identity& stranger = SimulatedMatch::identity(kMaxSeats);
    const Address hub = match.status(kTwo).star->address;
    EXPECT_EQ(hub_told_to(stranger, {}), match.address_of(kTwo));
    EXPECT_EQ(hub_told_to(stranger, PassIssuer{}.issue(stranger.key)), match.address_of(kTwo));
    EXPECT_EQ(hub_told_to(stranger, issuer.issue(stranger.key)), hub);
    EXPECT_EQ(hub_told_to(SimulatedMatch::identity(1), {}), hub);
}

TEST_P(StarMembers, ASpectatorNeedsAPassAndHearsOnlyWhatIsSaidToAll) {
    SimulatedMatch match{star({.issuer = PassIssuer{{1}}})};
    match.run_for(1s);
    const SimulatedPeer& stranger = match.spectate({kTwo}, PassIssuer{{2}});
    const SimulatedPeer& friendly = match.spectate({kTwo}, PassIssuer{{1}});
    match.run_for(2s);
    match.session(kTwo).chat({kOne, kTwo}, "secret");
    match.session(kTwo).chat(SeatSet::all(), "hello");
    match.run_for(1s);

    EXPECT_EQ(stranger.ending, Ending::NotAdmitted);
    EXPECT_THAT(match.status(kTwo).spectators, SizeIs(1));
    EXPECT_THAT(friendly.heard<ChatHeard>(), SizeIs(1));
    EXPECT_NEAR(friendly.world.tick, match.peer(kTwo).world.tick, 8);

    match.session(kOne).leave();
    match.session(kTwo).leave();
    match.run_for(6s);
    EXPECT_EQ(friendly.ending, Ending::Left);
}

TEST_P(StarMembers, ASpectatorReachesPlayersByWayOfTheHubEvenThoseWhoHaveGone) {
    SimulatedMatch match{star({.peers = 3})};
    match.run_for(1s);
    match.session(kThree).leave();
    match.run_for(2s);
    const SimulatedPeer& watcher = match.spectate({kTwo});
    match.run_for(3s);

    const std::vector<PeerStatus> peers = watcher.session().status(match.now()).peers;
    ASSERT_THAT(peers, SizeIs(3));
    EXPECT_EQ(peers[0].route, GetParam() ? Route::Relay : Route::Direct);
    EXPECT_EQ(peers[1].route, GetParam() ? Route::Relay : Route::Peer);
    EXPECT_EQ(peers[2].route, peers[1].route);
}

TEST_P(StarMembers, ADesyncIsRepairedByWayOfTheHubAndAHopelessOneLeaves) {
    SimulatedMatch match{star({.peers = 3})};
    grow_worlds(match, 20'000);
    match.run_for(1s);
    match.peer(kThree).world.damage = 7;
    play_busily(match, 4s);
    EXPECT_EQ(match.peer(kThree).world.damage, 0U);
    EXPECT_EQ(match.status(kThree).repairs, 1U);

    match.peer(kThree).always_desyncs = true;
    match.run_for(15s);
    EXPECT_EQ(match.peer(kThree).ending, Ending::BeyondRepair);
    EXPECT_EQ(match.status(kTwo).stalled, 0s);
}

TEST_P(StarMembers, WithKicksOffAnAbsentMemberHoldsUpNoRepair) {
    SimulatedMatch match{star({.peers = 4, .options = {.kick_after = 0s}})};
    match.run_for(1s);
    match.crash(kFour);
    match.peer(kThree).world.damage = 7;
    match.run_for(6s);
    EXPECT_EQ(match.status(kThree).members, match.players());
    EXPECT_EQ(match.peer(kThree).world.damage, 0U);
}

} // namespace
} // namespace cohort::net
