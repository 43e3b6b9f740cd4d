#include "net/server/service/operator_log.hpp"
#include "tests/net/server/testbed.hpp"

namespace cohort::net::server {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr Address kBystander = at_home(666);

std::size_t bytes_to(const Address& address, const std::vector<Datagram>& sent) {
    std::size_t bytes = 0;
    for (const Datagram& datagram : sent) {
        bytes += datagram.address == address ? datagram.bytes.size() : 0;
    }
    return bytes;
}

TEST(Relay, CarriesNothingBetweenRoomsOrFromOutsideOne) {
    Testbed bed;
    auto& ann = bed.host();
    auto& bob = bed.host();
    auto& outsider = bed.arrive();
    bed.run_for(200ms);

    EXPECT_FALSE(bed.relays(bob, ann));
    EXPECT_FALSE(bed.relays(outsider, ann));
    EXPECT_FALSE(bed.relays(ann, outsider));
    EXPECT_FALSE(bed.relays(ann, ann));
    EXPECT_EQ(bed.server->stats().stray, 4U);
    EXPECT_EQ(bed.server->stats().relayed, 0U);
}

TEST(Relay, CarriesNothingAlteredOrReplayedInEitherDirection) {
    Testbed bed;
    auto& ann = bed.host();
    auto& bob = bed.guest_of(ann);
    const Bytes up = ann.client.route({bob.relayed(), Bytes(20, 1)}).value().bytes;
    const auto carried = [&](const Bytes& bytes) {
        return bytes_to(bob.address, answers_to(*bed.server, bed.now, {ann.address, bytes})) > 0;
    };
    for (std::size_t at = 0; at < up.size(); ++at) {
        Bytes altered = up;
        altered[at] ^= 1;
        EXPECT_FALSE(carried(altered)) << at;
    }
    const Datagram down = answers_to(*bed.server, bed.now, {ann.address, up}).at(0);
    EXPECT_FALSE(carried(up));

    for (std::size_t at = 1; at < down.bytes.size(); ++at) {
        Datagram altered = down;
        altered.bytes[at] ^= 1;
        EXPECT_FALSE(bob.client.receive(bed.now, altered)) << at;
    }
    EXPECT_TRUE(bob.client.receive(bed.now, down));
    EXPECT_FALSE(bob.client.receive(bed.now, down));
    EXPECT_FALSE(ann.client.receive(bed.now, {kServerAddress, up}));
}

TEST(Unverified, NoDatagramOfAnyKindOrLengthIsAnsweredWithMore) {
    Testbed bed;
    Dice dice{1};
    std::size_t answered = 0;
    for (int first = 0; first < 256; ++first) {
        for (const std::size_t size : {1, 5, 7, 15, 16, 17, 30, 160, 1199, 1200}) {
            Bytes bytes(size, static_cast<std::uint8_t>(dice.next()));
            bytes[0] = static_cast<std::uint8_t>(first);
            const auto sent = answers_to(*bed.server, bed.now, {kBystander, bytes});
            EXPECT_LE(bytes_to(kBystander, sent), size);
            for (const Datagram& answer : sent) {
                ++answered;
                // Or two servers could be set to answer each other for ever.
                EXPECT_THAT(answers_to(*bed.server, bed.now, answer), IsEmpty());
            }
        }
    }
    EXPECT_GT(answered, 0U);
    EXPECT_EQ(bed.server->stats().held_bytes, 0U);
}

TEST(Unverified, AHelloNeedsAFreshTicketForItsOwnAddress) {
    Testbed bed;
    Impostor mal{*bed.server, at_home(1), 1};
    const Ticket ticket = mal.ticket_request(bed.now).ticket;

    EXPECT_FALSE(mal.dial(bed.now, ticket + 1));
    mal.address = at_home(1, 1001);
    EXPECT_FALSE(mal.dial(bed.now, ticket));
    mal.address = at_home(1);
    EXPECT_TRUE(mal.dial(bed.now + 29s, ticket));
    EXPECT_FALSE(mal.dial(bed.now + 61s, ticket));
}

TEST(Unverified, AHandshakeCannotBeFinishedInAnothersName) {
    Testbed bed;
    Impostor mal{*bed.server, at_home(1), 1};
    ASSERT_TRUE(mal.dial(bed.now, mal.ticket_request(bed.now).ticket));
    mal.address = at_home(1, 53);
    mal.say(bed.now, encode(ClientMessage{Browse{}}));

    EXPECT_EQ(bed.server->stats().clients, 0U);
}

TEST(Unverified, AMemberCannotTurnItsTrafficOnABystander) {
    Testbed bed;
    auto& ann = bed.host();
    Impostor mal{*bed.server, at_home(1), 1};
    mal.connect(bed.now, {.room = ann.own_room()});
    ann.client.vouch_for({mal.key()});
    const Ticket own = mal.ticket_request(bed.now).ticket;
    mal.link->send(Channel::Control, encode(ClientMessage{Browse{}}));
    for (const Bytes& forged :
         {mal.link->seal(bed.now, encode(KeepAlive{own})), mal.link->seal(bed.now),
          mal.tunnel->wrap(ann.relayed().relay_channel, Bytes(1))}) {
        EXPECT_LE(bytes_to(kBystander, answers_to(*bed.server, bed.now, {kBystander, forged})),
                  forged.size());
    }
    bed.send(ann, {relay_address(mal.key()), Bytes(1000)});
    bed.run_for(2s);

    EXPECT_EQ(bed.network.traffic(kBystander).received_bytes, 0U);
    EXPECT_GT(bed.network.traffic(mal.address).received_bytes, 1000U);
    EXPECT_EQ(ann.client.members().at(0).observed, mal.address);
}

TEST(Unverified, AForgedTicketPacketDoesNotUnseatAClient) {
    Testbed bed;
    auto& ann = bed.host();
    auto& bob = bed.guest_of(ann);
    const LinkId link = *addressee_of(bob.client.route({ann.relayed(), Bytes(1)})->bytes);
    for (const std::uint8_t kind : {TicketPacket::kStranger, TicketPacket::kAdmission}) {
        bob.receive(bed.now, {kServerAddress, encode(TicketPacket{kind, link, 99, 1})});
        EXPECT_TRUE(bed.relays(ann, bob));
    }
    bed.run_for(2s);

    EXPECT_EQ(bob.client.state(), State::InRoom);
    EXPECT_EQ(bed.server->stats().clients, 2U);
}

TEST(Limits, LobbiesAreLimitedInAllAndForEachAddress) {
    Testbed bed{{.lobbies = 3, .lobbies_per_address = 2}};
    auto& first = bed.host(at_home(1, 1));
    bed.host(at_home(1, 2));
    EXPECT_EQ(bed.host(at_home(1, 3)).client.refusal(), Refusal::TooManyFromAddress);
    EXPECT_EQ(bed.host(at_home(2)).client.state(), State::InRoom);
    EXPECT_EQ(bed.host(at_home(3)).client.refusal(), Refusal::ServerFull);
    EXPECT_EQ(bed.guest_of(first).client.state(), State::InRoom);
    EXPECT_THAT(bed.log, HasSubstr("a lobby: the server is full\n"));
}

TEST(Limits, ClientsAreLimitedAndAPlaceThatFallsFreeIsTaken) {
    Testbed bed{{.clients = 3, .clients_per_address = 2}};
    auto& first = bed.host(at_home(1, 1));
    bed.host(at_home(1, 2));
    auto& third = bed.host(at_home(1, 3));
    EXPECT_EQ(third.client.refusal(), Refusal::TooManyFromAddress);
    bed.host(at_home(2));
    auto& late = bed.host(at_home(3));
    EXPECT_EQ(late.client.refusal(), Refusal::ServerFull);

    late.crashed = first.crashed = true;
    bed.run_for(25s);
    EXPECT_EQ(third.client.state(), State::InRoom);
}

TEST(Limits, HandshakesBegunTogetherDoNotGetRoundTheLimit) {
    Testbed bed{{.clients_per_address = 1}};
    Impostor one{*bed.server, at_home(1, 1), 1};
    Impostor two{*bed.server, at_home(1, 2), 2};
    ASSERT_TRUE(one.dial(bed.now, one.ticket_request(bed.now).ticket));
    ASSERT_TRUE(two.dial(bed.now, two.ticket_request(bed.now).ticket));
    one.say(bed.now, encode(ClientMessage{Browse{}}));
    two.say(bed.now, encode(ClientMessage{Browse{}}));

    EXPECT_EQ(bed.server->stats().clients, 1U);
}

TEST(Limits, TheServersOwnMachineIsNotLimitedAsAnAddress) {
    Testbed bed{{.lobbies_per_address = 1, .clients_per_address = 1}};
    bed.host(Address::loopback(1));

    EXPECT_EQ(bed.host(Address::loopback(2)).client.state(), State::InRoom);
}

TEST(Limits, ARoomHoldsOnlySoManyAndOneAddressCannotFillIt) {
    Testbed bed;
    auto& ann = bed.host();
    const auto crowd_in = [&](auto address_of) {
        for (std::uint16_t count = 1; count <= kMaxRoomMembers; ++count) {
            const Address from = address_of(count);
            Impostor{*bed.server, from, from.ip * 100ULL + from.port}.connect(
                bed.now, {.room = ann.own_room()});
        }
        bed.run_for(1s);
    };
    crowd_in([](std::uint16_t count) { return at_home(1, count); });
    EXPECT_THAT(ann.client.members(), SizeIs(kMaxPeople));

    crowd_in([](std::uint16_t count) { return at_home(1 + count); });
    EXPECT_THAT(ann.client.members(), SizeIs(kMaxRoomMembers - 1));
    EXPECT_EQ(bed.guest_of(ann).client.refusal(), Refusal::RoomFull);
}

TEST(Limits, OneAddressGetsOnlySoManyKeyExchanges) {
    Testbed bed{{.hellos_per_address = {1, 3}}};
    Impostor mal{*bed.server, at_home(1), 1};
    const Ticket ticket = mal.ticket_request(bed.now).ticket;
    int answered = 0;
    for (int tries = 0; tries < 10; ++tries) {
        answered += mal.dial(bed.now, ticket) ? 1 : 0;
    }

    EXPECT_EQ(answered, 3);
    EXPECT_EQ(bed.host().client.state(), State::InRoom);
}

/// How many of 100 datagrams of 1,000 bytes, half from each of two players in a home, get through.
std::size_t carried_under(const Limits& limits) {
    Testbed bed{limits};
    auto& ann = bed.host();
    auto& bob = bed.guest_of(ann, at_home(1, 1));
    auto& cat = bed.guest_of(ann, at_home(1, 2));
    bed.run_for(5s);
    for (int count = 0; count < 100; ++count) {
        bed.send(count % 2 == 0 ? bob : cat, {ann.relayed(), Bytes(1000)});
    }
    bed.run_for(100ms);
    const std::size_t carried = ann.inbox.size();
    EXPECT_EQ(bed.server->stats().relayed, carried);
    EXPECT_TRUE(bed.relays(ann, bob));
    bed.run_for(1s);
    EXPECT_TRUE(bed.relays(bob, ann));
    return carried;
}

TEST(Limits, WhatGoesBeyondARateIsDroppedAndCostsNobodyElse) {
    EXPECT_EQ(carried_under({}), 100U);
    EXPECT_NEAR(carried_under({.datagrams_per_client = {100, 10}}), 20, 2);
    EXPECT_NEAR(carried_under({.bytes_per_client = {10'000, 5'500}}), 10, 2);
    EXPECT_NEAR(carried_under({.datagrams_per_address = {100, 30}}), 30, 2);
}

TEST(Limits, AClientThatBreaksTheProtocolIsDroppedAndTheLogSaysWhy) {
    Testbed bed;
    auto& ann = bed.host();
    std::uint16_t port = 0;
    const auto misbehave = [&](const char* fault, auto deed) {
        ++port;
        Impostor mal{*bed.server, at_home(1, port), port};
        mal.connect(bed.now, {.room = ann.own_room()});
        deed(mal);
        bed.run_for(500ms);
        EXPECT_THAT(bed.log, HasSubstr("dropped " + to_string(mal.address) + ": " + fault));
        EXPECT_THAT(ann.client.members(), IsEmpty());
    };
    misbehave("it sent a malformed", [&](Impostor& mal) { mal.say(bed.now, Bytes{9, 9}); });
    misbehave("it sent too long", [&](Impostor& mal) { mal.say(bed.now, Bytes(5000)); });
    misbehave("it sent too many", [&](Impostor& mal) {
        for (int count = 0; count < 200; ++count) {
            mal.say(bed.now, encode(ClientMessage{Browse{}}));
        }
    });
    misbehave("it held too much", [&](Impostor& mal) {
        // With the first piece held back, none of the others can be read and let go.
        mal.link->send(Channel::Control, Bytes(200'000));
        std::ignore = mal.link->seal(bed.now);
        mal.say(bed.now, {});
    });
}

TEST(Limits, ShortOfMemoryNobodyNewIsLetInAndTheLargestHoldersGo) {
    Testbed bed{{.memory_bytes = 128 << 10}};
    auto& ann = bed.host();
    Impostor one{*bed.server, at_home(1), 1};
    Impostor two{*bed.server, at_home(2), 2};
    one.connect(bed.now);
    two.connect(bed.now);
    const auto hoard = [&](Impostor& mal, std::size_t bytes) {
        mal.link->send(Channel::Control, Bytes(bytes));
        std::ignore = mal.link->seal(bed.now);
        mal.say(bed.now, {});
        bed.run_for(300ms);
    };
    hoard(one, 60'000);
    auto& bob = bed.guest_of(ann);
    EXPECT_EQ(bob.client.refusal(), Refusal::ServerFull);

    hoard(two, 30'000);
    EXPECT_THAT(bed.log, HasSubstr(to_string(one.address) + ": the server is short of memory"));
    bed.run_for(2s);
    EXPECT_TRUE(bed.relays(ann, bob));
    EXPECT_LE(bed.server->stats().held_bytes, 128U << 10);
}

TEST(Limits, TheLogIsRationedAndSaysWhatItLeftOut) {
    OperatorLog operator_log;
    int kept = 0;
    for (int line = 0; line < 2000; ++line) {
        operator_log.note({}, "noise");
        kept += operator_log.poll() ? 1 : 0;
    }
    operator_log.note(Time{1s}, "news");

    EXPECT_EQ(kept, 500);
    EXPECT_EQ(operator_log.poll(), "1500 lines were left out");
    EXPECT_EQ(operator_log.poll(), "news");
}

} // namespace
} // namespace cohort::net::server
