// Those who have a lobby's code, and whom nobody has vouched for.

#include "tests/net/server/testbed.hpp"

namespace cohort::net::server {
namespace {

using testing::ElementsAre;

RoomMember in_full(const Testbed::Placed& player) {
    return {player.identity.key, player.address};
}

auto by_relay(const Testbed::Placed& player) {
    return testing::FieldsAre(player.identity.key, std::nullopt, testing::IsEmpty(), testing::_);
}

struct Callers : testing::Test {
    Testbed bed;
    Testbed::Placed& ann = bed.host();
    Testbed::Placed& bob = bed.guest_of(ann);
    Testbed::Placed& eve = bed.caller_on(ann);
};

TEST_F(Callers, AreToldNobodysAddressUntilTheHostVouchesForThem) {
    auto& other = bed.caller_on(ann);
    EXPECT_THAT(eve.client.members(), ElementsAre(by_relay(ann)));
    EXPECT_THAT(bob.client.members(), ElementsAre(in_full(ann)));
    EXPECT_TRUE(bed.relays(eve, ann));
    EXPECT_TRUE(bed.relays(ann, eve));
    EXPECT_FALSE(bed.relays(eve, bob));
    EXPECT_FALSE(bed.relays(eve, other));

    ann.client.vouch_for({bob.identity.key, eve.identity.key});
    bed.run_for(200ms);
    EXPECT_THAT(eve.client.members(), ElementsAre(in_full(ann), in_full(bob)));
    EXPECT_TRUE(bed.relays(eve, bob));

    ann.client.vouch_for({bob.identity.key});
    bed.run_for(200ms);
    EXPECT_THAT(eve.client.members(), ElementsAre(by_relay(ann)));
    EXPECT_FALSE(bed.relays(eve, bob));
}

TEST_F(Callers, AreToldApartByAddressSoThatOnesWrongPasswordsDoNotSlowAnother) {
    bed.caller_on(ann);
    const std::vector<RoomMember>& members = ann.client.members();
    ASSERT_EQ(members.size(), 3U);
    EXPECT_NE(members[1].origin, members[2].origin);
    EXPECT_NE(members[1].origin, eve.address.ip);
}

TEST_F(Callers, GainNothingByVouchingForThemselvesOrForAGuest) {
    eve.client.vouch_for({eve.identity.key, bob.identity.key});
    bed.run_for(200ms);

    EXPECT_THAT(eve.client.members(), ElementsAre(by_relay(ann)));
    EXPECT_FALSE(bed.relays(eve, bob));
}

TEST_F(Callers, ReachThePlayersOfAMatchByTheRelayAloneEvenWithoutTheHost) {
    bed.seat_together({&ann, &bob});
    EXPECT_THAT(eve.client.members(), ElementsAre(by_relay(ann), by_relay(bob)));
    EXPECT_THAT(bob.client.members(), ElementsAre(in_full(ann), by_relay(eve)));

    ann.crashed = true;
    bed.restart_server();
    bed.run_for(2s);
    EXPECT_THAT(eve.client.members(), ElementsAre(by_relay(bob)));
    EXPECT_TRUE(bed.relays(eve, bob));
    EXPECT_TRUE(bed.relays(bob, eve));

    eve.client.vouch_for({eve.identity.key, bob.identity.key});
    bed.run_for(200ms);
    EXPECT_THAT(eve.client.members(), ElementsAre(by_relay(bob)));
}

TEST_F(Callers, MaySendLittleAndBeSentASnapshot) {
    const auto carried = [&](Testbed::Placed& from, Testbed::Placed& to) {
        bed.run_for(3s);
        to.inbox.clear();
        for (int count = 0; count < 200; ++count) {
            bed.send(from, {to.relayed(), Bytes(1024)});
        }
        bed.run_for(100ms);
        return to.inbox.size();
    };
    EXPECT_EQ(carried(eve, ann), 64U);
    EXPECT_EQ(carried(bob, ann), 200U);

    bed.seat_together({&ann, &bob});
    ann.crashed = true;
    bed.restart_server();
    EXPECT_EQ(carried(eve, bob), 64U);
    EXPECT_EQ(carried(bob, eve), 200U);
}

} // namespace
} // namespace cohort::net::server
