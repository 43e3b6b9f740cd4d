#include "net/star/client/election_authenticator.hpp"
#include "tests/net/star/either_hub.hpp"

namespace cohort::net {
namespace {

using star::ElectionAuthenticator;
using star::StarHello;

/// Ann sends Bob election messages, by hand.
struct ElectionMessages : testing::Test {
    static constexpr Address kAnns = Address::loopback(1);
    static constexpr Address kBobs = Address::loopback(2);
    static constexpr Address kElsewhere = Address::loopback(3);

    /// The process of identity `who`, which takes itself to be the other player's opponent.
    ElectionAuthenticator start(Seat seat, int who, MatchId match = 1) {
        const Seat other = seat == kOne ? kTwo : kOne;
        return {SimulatedMatch::identity(who),
                entropy,
                {.match = match,
                 .players = {{seat, SimulatedMatch::identity(who).key},
                             {other, SimulatedMatch::identity(number_of(other)).key}}}};
    }

    ElectionAuthenticator::Received deliver(ElectionAuthenticator& to, const Address& from,
                                            const Datagram& datagram) {
        return to.receive(now, {from, datagram.bytes}, bid, SeatSet::all(), drops);
    }

    Datagram offer_from(ElectionAuthenticator& sender) {
        return sender.offer(now, kTwo, kBobs, bid).value();
    }

    /// Returns the response to Bob's challenge, which has not reached him yet.
    Datagram be_challenged(ElectionAuthenticator& sender) {
        const auto first = deliver(bob, kAnns, offer_from(sender));
        EXPECT_FALSE(first.heard);
        return deliver(sender, kBobs, first.answer.value()).answer.value();
    }

    Time now{};
    Entropy entropy = Entropy::from_seed(1);
    DropCounts drops;
    StarHello bid{.turn = 7, .promise = {2, kOne}};
    ElectionAuthenticator ann = start(kOne, 1);
    ElectionAuthenticator bob = start(kTwo, 2);
};

TEST_F(ElectionMessages, AnOfferCountsOnceItHasAnsweredAChallengeAndOnlyOnce) {
    const Datagram response = be_challenged(ann);
    const auto heard = deliver(bob, kAnns, response).heard.value();
    EXPECT_EQ(heard.seat, kOne);
    EXPECT_EQ(heard.hello, bid);
    EXPECT_TRUE(heard.address_proven);
    EXPECT_FALSE(deliver(bob, kAnns, response).heard);

    const auto next = deliver(bob, kAnns, offer_from(ann));
    EXPECT_TRUE(next.heard);
    EXPECT_FALSE(next.answer);
}

TEST_F(ElectionMessages, NeitherAStrangerNorAnotherMatchNorAnEchoNorAChangedBitGetsAnAnswer) {
    const Datagram genuine = be_challenged(ann);
    ElectionAuthenticator stranger = start(kOne, 9);
    ElectionAuthenticator in_a_rematch = start(kOne, 1, 3);
    std::vector forged{offer_from(stranger), offer_from(in_a_rematch),
                       bob.offer(now, kOne, kAnns, bid).value()};
    // Bob's own, under Ann's seat.
    forged.push_back(forged.back());
    forged.back().bytes[1] = genuine.bytes[1];
    for (std::size_t at = 0; at < genuine.bytes.size(); ++at) {
        forged.emplace_back(genuine).bytes[at] ^= 1U;
        forged.emplace_back(genuine).bytes.resize(at);
    }
    for (const Datagram& datagram : forged) {
        const auto received = deliver(bob, kAnns, datagram);
        EXPECT_FALSE(received.heard || received.answer);
    }
    EXPECT_TRUE(deliver(bob, kAnns, genuine).heard);
}

TEST_F(ElectionMessages, OneThatWasHeldBackOrMeantForAnEarlierProcessDoesNotCount) {
    const Datagram response = be_challenged(ann);
    ElectionAuthenticator bob_again = start(kTwo, 2);
    std::ignore = bob_again.offer(now, kOne, kAnns, bid);
    EXPECT_FALSE(deliver(bob_again, kAnns, response).heard);
    now += 5s;
    EXPECT_FALSE(deliver(bob, kAnns, response).heard);
}

TEST_F(ElectionMessages, APlayersNewProcessIsHeardAndItsOldOneNoLonger) {
    const Datagram old = be_challenged(ann);
    ElectionAuthenticator ann_again = start(kOne, 1);
    EXPECT_TRUE(deliver(bob, kAnns, be_challenged(ann_again)).heard);
    EXPECT_FALSE(deliver(bob, kAnns, old).heard);
}

TEST_F(ElectionMessages, ACopyThatOvertakesAnOfferProvesNoAddress) {
    EXPECT_FALSE(deliver(bob, kElsewhere, be_challenged(ann)).heard.value().address_proven);
}

using StarElection = EitherHub;
INSTANTIATE_TEST_SUITE_P(, StarElection, testing::Bool(), hub_name);

constexpr Address kMeddler = Address::loopback(9);

TEST_P(StarElection, BidsInThePlayersNamesDoNotDelayAnElection) {
    SimulatedMatch match{star({.peers = 3, .options = {.kick_after = 3s}})};
    match.run_for(1s);
    const MatchId id = match.status(kTwo).match;
    match.crash(kOne);
    match.crash(hub());
    Entropy entropy = Entropy::from_seed(1);
    for (std::uint32_t number = 10; number < 20; ++number) {
        const StarHello bid{.match = id, .turn = 1000, .promise = {number, kOne}};
        const Identity named{.key = SimulatedMatch::identity(1).key};
        for (const Seat seat : {kTwo, kThree}) {
            match.network().send(
                match.now(), kMeddler,
                {match.address_of(seat), Dial{Service::Star, named, entropy, encode(bid)}.hello()});
        }
        match.run_for(500ms);
    }
    EXPECT_EQ(match.status(kThree).star->hub, kTwo);
}

TEST_P(StarElection, ReplaysNeitherKeepADeadMemberAliveNorMoveItsAddress) {
    SimulatedMatch match{star({.peers = 3})};
    match.run_for(1s);
    match.crash(kOne);
    match.crash(hub());
    std::vector<Bytes> overheard;
    match.tap = [&](const Flight& flight) {
        if (flight.from == match.address_of(kThree) || flight.to == match.address_of(kThree)) {
            overheard.push_back(flight.bytes);
        }
    };
    match.run_for(4s);
    match.crash(kThree);
    int hellos_astray = 0;
    match.tap = [&](const Flight& flight) {
        hellos_astray += flight.to == kMeddler && read_hello(Service::Star, flight.bytes) ? 1 : 0;
    };
    for (int second = 0; second < 8; ++second) {
        for (const Bytes& bytes : overheard) {
            match.network().send(match.now(), kMeddler, {match.address_of(kTwo), bytes});
        }
        match.run_for(1s);
    }

    EXPECT_THAT(match.peer(kTwo).heard<MajorityLost>(), SizeIs(1));
    EXPECT_EQ(hellos_astray, 0);
}

TEST(StarServer, ItCannotPoseAsAHubThatThePlayersHaveElected) {
    for (const Seat claimed : {Seat::None, kThree}) {
        SimulatedMatch match{
            {.peers = 3, .options = {.kick_after = 3s, .star = true, .on_server = true}}};
        match.run_for(1s);
        match.crash(Seat::None);
        Listener server{Service::Star, SimulatedMatch::identity(0), Entropy::from_seed(1)};
        const star::StarHelloReply hello_reply{star::TermHistory{}.followed_by({9, kThree}, 0),
                                               claimed};
        bool followed = false;
        match.tap = [&](const Flight& flight) {
            if (flight.to != match.address_of(Seat::None)) {
                return;
            }
            if (const auto hello = read_hello(Service::Star, flight.bytes)) {
                match.network().send(
                    match.now(), flight.to,
                    {flight.from, server.reply(match.now(), *hello, encode(hello_reply)).value()});
            }
            followed = followed || server.accept(match.now(), flight.bytes);
        };
        match.run_for(5s);

        EXPECT_FALSE(followed);
        EXPECT_EQ(match.status(kThree).star->hub, kOne);
    }
}

} // namespace
} // namespace cohort::net
