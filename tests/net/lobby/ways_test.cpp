#include "net/lobby/guest.hpp"
#include "net/lobby/host.hpp"
#include "tests/net/support/story.hpp"

#include <set>

namespace cohort::net::lobby {
namespace {

constexpr Address kHostAtHome{0xc0a8010b, 28800};
constexpr Address kHostOutside{0xcb007101, 28800};
constexpr Address kHostByRelay{.relay_channel = 1};

Self person(std::uint64_t seed, std::uint32_t release = 0) {
    Entropy entropy = Entropy::from_seed(seed);
    return {.identity = Identity::generate(entropy), .entropy = entropy, .release = release};
}

/// A guest with an invite, and whoever answers at each address that it tries.
struct Ways : testing::Test {
    Ways() {
        guest.try_host(kHostAtHome);
        guest.try_host(kHostOutside);
        guest.try_host(kHostByRelay);
    }

    /// A host sees the guest at the same address as the guest sees it, which names the way.
    void run_for(Duration length) {
        for (const Time end = now + length; now < end; now += 10ms) {
            guest.update(now);
            while (const auto datagram = guest.poll_datagram(now)) {
                if (open.contains(datagram->address)) {
                    open[datagram->address]->receive(now, *datagram);
                }
            }
            for (Host* one : {&stranger, &host}) {
                one->update(now);
                while (const auto datagram = one->poll_datagram(now)) {
                    if (open.contains(datagram->address)) {
                        guest.receive(now, *datagram);
                    }
                }
            }
        }
    }

    Time now{};
    Host host{person(1), {}, {.open = true}};
    Host stranger{person(2, 99), {}, {.open = true}};
    Guest guest{now,
                person(3),
                {.pin = pin_of(person(1).identity.key), .give_up_at = now + kLongestSearch}};
    std::map<Address, Host*> open;
};

TEST_F(Ways, AStrangerAtTheHostsLanAddressDoesNotEndTheSearch) {
    open[kHostAtHome] = &stranger;
    run_for(3s);
    open[kHostOutside] = &host;
    run_for(1s);
    EXPECT_FALSE(guest.outcome());
    EXPECT_THAT(host.people(), SizeIs(2));
    EXPECT_THAT(stranger.people(), SizeIs(1));
}

TEST_F(Ways, ALobbyLeavesTheRelayWhenItCanAndFallsBackOnItWhenItMust) {
    open[kHostByRelay] = &host;
    run_for(2s);
    EXPECT_EQ(guest.host_address(), kHostByRelay);
    open[kHostOutside] = &host;
    run_for(1s);
    EXPECT_EQ(guest.host_address(), kHostOutside);
    open.erase(kHostOutside);
    run_for(2 * kLongestSilence);
    EXPECT_EQ(guest.host_address(), kHostByRelay);
    EXPECT_FALSE(guest.outcome());
    EXPECT_THAT(host.people(), SizeIs(2));
}

TEST_F(Ways, ProbesForABetterWayDoNotCountAsLoss) {
    open[kHostByRelay] = &host;
    run_for(10s);
    ASSERT_THAT(host.people(), SizeIs(2));
    EXPECT_EQ(host.people().back().loss_percent, 0);
    open[kHostOutside] = &host;
    run_for(1s);
    ASSERT_EQ(guest.host_address(), kHostOutside);
    EXPECT_EQ(host.people().back().loss_percent, 0);
}

TEST_F(Ways, AGuestLearnsTheServerFromItsHost) {
    const Venue venue{{0xcb007102, 28800}, {1, 2, 3}};
    host.set_venue(venue);
    open[kHostAtHome] = &host;
    run_for(1s);
    EXPECT_EQ(guest.venue(), venue);
}

/// Moves the second player to an address from which the first one's router admits nothing, until
/// the first has sent something there.
Address move_behind_a_router(SimulatedMatch& match) {
    constexpr Address kMoved{0xcb007109, 4000};
    match.run_for(2s);
    match.peer(kTwo).address = kMoved;
    match.cut(kTwo, kOne);
    match.tap = [&match](const Flight& flight) {
        if (flight.from == match.peer(kOne).address && flight.to == match.peer(kTwo).address) {
            match.cut(kTwo, kOne, false);
        }
    };
    return kMoved;
}

void expect_direct_at(SimulatedMatch& match, const Address& address) {
    match.run_for(3s);
    EXPECT_EQ(match.status(kOne).peers[0].route, Route::Direct);
    EXPECT_EQ(match.status(kOne).peers[0].address, address);
    EXPECT_NEAR(ticks_in(match, kOne, 5s), 100, 5);
    EXPECT_THAT(match.peer(kOne).kicked(), IsEmpty());
}

TEST(Punching, AThirdPlayerTellsWhereOneWhoHasMovedNowIs) {
    SimulatedMatch match{{.peers = 3}};
    expect_direct_at(match, move_behind_a_router(match));
}

TEST(Punching, BetweenTwoPlayersOnlyAServerCanTell) {
    SimulatedMatch match{{}};
    const Address moved = move_behind_a_router(match);
    match.run_for(1s);
    EXPECT_EQ(ticks_in(match, kOne, 2s), 0U);
    match.session(kOne).introduce(SimulatedMatch::identity(2).key, {&moved, 1});
    expect_direct_at(match, moved);
}

TEST(Punching, APortThatIsMappedAfterTheStartIsToldToTheOthers) {
    SimulatedMatch match{{.peers = 3}};
    match.cut(kOne, kTwo);
    match.cut(kTwo, kOne);
    match.run_for(2s);
    const Address mapped{0xcb007109, 4000};
    std::set<Address> callers;
    match.tap = [&](const Flight& flight) {
        if (flight.to == mapped) {
            callers.insert(flight.from);
        }
    };
    match.session(kTwo).introduce(SimulatedMatch::identity(2).key, {&mapped, 1});
    match.run_for(1s);
    EXPECT_THAT(callers, ElementsAre(match.peer(kOne).address));
}

} // namespace
} // namespace cohort::net::lobby
