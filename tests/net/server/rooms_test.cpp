#include "tests/net/server/testbed.hpp"

namespace cohort::net::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

std::vector<std::string> names_seen_by(const Player& player) {
    std::vector<std::string> names;
    for (const ListedLobby& lobby : player.client.lobbies().value()) {
        names.push_back(lobby.listing.name);
    }
    return names;
}

TEST(Rooms, AClientLearnsItsPublicAddress) {
    Testbed bed;
    auto& ann = bed.arrive(at_home(1, 4321));
    EXPECT_EQ(ann.client.state(), State::Connecting);
    bed.run_for(100ms);

    EXPECT_EQ(ann.client.state(), State::Connected);
    EXPECT_EQ(ann.client.observed(), at_home(1, 4321));
}

TEST(Rooms, EveryMemberIsIntroducedToEveryOther) {
    Testbed bed;
    auto& ann = bed.host();
    auto& bob = bed.guest_of(ann);
    auto& cat = bed.guest_of(ann);
    const Address lan{0xc0a80102, 28800};
    const std::uint64_t revision = bob.client.revision();
    cat.client.set_addresses({lan, ann.relayed(), {0xffffffff, 1}, {lan.ip, 0}});
    bed.run_for(200ms);

    EXPECT_THAT(bob.client.members(),
                ElementsAre(RoomMember{ann.identity.key, ann.address},
                            RoomMember{cat.identity.key, cat.address, {lan}}));
    EXPECT_GT(bob.client.revision(), revision);
    EXPECT_TRUE(bed.relays(bob, cat));
    EXPECT_TRUE(bed.relays(cat, ann));
}

TEST(Rooms, TheLongestDatagramOfALinkFitsThroughTheRelay) {
    Testbed bed;
    auto& ann = bed.host();
    auto& bob = bed.guest_of(ann);
    bed.send(ann, {bob.relayed(), Bytes(kMaxDatagramBytes - kRelayOverheadBytes, 1)});
    bed.send(ann, {bob.relayed(), Bytes(kMaxDatagramBytes, 2)});
    bed.run_for(100ms);

    ASSERT_THAT(bob.inbox, SizeIs(1));
    EXPECT_EQ(bob.inbox[0].bytes, Bytes(kMaxDatagramBytes - kRelayOverheadBytes, 1));
}

TEST(Rooms, WhatIsNotTheServersPassesThroughUntouched) {
    Testbed bed;
    auto& ann = bed.host();
    const Datagram plain{at_home(9), {first_byte(Service::Lobby, 0), 1, 2}};

    EXPECT_EQ(ann.client.route(plain).value().address, plain.address);
    EXPECT_EQ(ann.client.receive(bed.now, plain).value().bytes, plain.bytes);
}

TEST(Rooms, AGuestWhoComesBeforeItsHostIsToldSoAndGetsInLater) {
    Testbed bed;
    auto& ann = bed.arrive();
    auto& bob = bed.guest_of(ann);
    EXPECT_EQ(bob.client.state(), State::Refused);
    EXPECT_EQ(bob.client.refusal(), Refusal::NoSuchRoom);

    ann.client.enter(ann.own_room());
    bed.run_for(1s);
    EXPECT_EQ(bob.client.state(), State::InRoom);
}

TEST(Rooms, ARoomOutlivesItsHostAndClosesAfterTheLastMember) {
    Testbed bed;
    auto& ann = bed.host();
    auto& bob = bed.guest_of(ann);
    ann.client.leave(bed.now);
    while (auto goodbye = ann.client.poll_datagram()) {
        bed.send(ann, *goodbye);
    }
    bed.run_for(100ms);
    EXPECT_THAT(bob.client.members(), IsEmpty());

    auto& cat = bed.guest_of(ann);
    bed.seat_together({&bob, &cat});
    EXPECT_TRUE(bed.relays(cat, bob));

    bob.crashed = cat.crashed = true;
    bed.run_for(21s);
    EXPECT_EQ(bed.server->stats().clients, 0U);
    EXPECT_EQ(bed.server->stats().lobbies, 0U);
    EXPECT_THAT(bed.log, HasSubstr("lobby 1 closed\n"));
}

TEST(Rooms, EnteringAnotherRoomLeavesTheFirst) {
    Testbed bed;
    auto& ann = bed.host();
    auto& bob = bed.host();
    auto& cat = bed.guest_of(ann);
    cat.client.enter(bob.own_room());
    bed.run_for(300ms);

    EXPECT_THAT(ann.client.members(), IsEmpty());
    EXPECT_FALSE(bed.relays(cat, ann));
    EXPECT_TRUE(bed.relays(cat, bob));
}

TEST(Rooms, ANewProcessTakesThePlaceOfTheOldWhichDoesNotTakeItBack) {
    Testbed bed;
    auto& ann = bed.host();
    auto& old = bed.guest_of(ann, at_home(1, 1), 7);
    auto& fresh = bed.guest_of(ann, at_home(1, 2), 7);
    bed.run_for(5s);

    EXPECT_EQ(old.client.refusal(), Refusal::Replaced);
    EXPECT_THAT(ann.client.members(), ElementsAre(RoomMember{fresh.identity.key, fresh.address}));
    EXPECT_TRUE(bed.relays(ann, fresh));
}

TEST(Rooms, AStragglingRoomRequestFromAnOlderLinkReplacesNobody) {
    Testbed bed;
    auto& ann = bed.host();
    Impostor old{*bed.server, at_home(1, 1), 7};
    old.connect(bed.now);
    auto& fresh = bed.guest_of(ann, at_home(1, 2), 7);
    ASSERT_EQ(old.key(), fresh.identity.key);
    old.say(bed.now, encode(ClientMessage{RoomRequest{.visit = 1, .room = ann.own_room()}}));

    EXPECT_TRUE(bed.relays(ann, fresh));
}

TEST(Rooms, OnlyTheHostKicksAndTheKickedStayOut) {
    Testbed bed;
    auto& ann = bed.host();
    auto& bob = bed.guest_of(ann, {}, 7);
    auto& cat = bed.guest_of(ann);
    bob.client.kick(cat.identity.key);
    ann.client.kick(bob.identity.key);
    bed.run_for(2s);

    EXPECT_EQ(bob.client.refusal(), Refusal::Kicked);
    EXPECT_FALSE(bed.relays(bob, cat));
    EXPECT_TRUE(bed.relays(ann, cat));
    EXPECT_EQ(bed.guest_of(ann, {}, 7).client.refusal(), Refusal::Kicked);
}

TEST(Rooms, AMemberWhoseAddressChangesIsFollowedAndIntroducedAgain) {
    Testbed bed;
    auto& ann = bed.host();
    auto& bob = bed.guest_of(ann);
    bob.address = at_home(77, 5);
    bed.run_for(1200ms);

    EXPECT_EQ(bob.client.observed(), bob.address);
    EXPECT_THAT(ann.client.members(), ElementsAre(RoomMember{bob.identity.key, bob.address}));
    EXPECT_TRUE(bed.relays(ann, bob));
    EXPECT_EQ(bed.server->stats().clients, 2U);
}

TEST(Rooms, MembersFindEachOtherAgainAfterARestartEvenWithoutTheirHost) {
    Testbed bed;
    auto& ann = bed.host();
    auto& bob = bed.guest_of(ann);
    auto& cat = bed.guest_of(ann);
    bed.seat_together({&ann, &bob, &cat});
    ann.crashed = true;
    bed.restart_server();
    bed.run_for(1500ms);

    EXPECT_TRUE(bed.relays(bob, cat));
    EXPECT_THAT(bob.client.members(), ElementsAre(RoomMember{cat.identity.key, cat.address}));
    EXPECT_THAT(bed.log, HasSubstr("reopened"));
}

TEST(Rooms, AClientSaysThatTheServerIsAwayAndComesBackByItself) {
    Testbed bed;
    auto& ann = bed.host();
    auto& bob = bed.guest_of(ann);
    ann.client.set_listing(Listing{.name = "Ann"});
    bed.server.reset();
    bed.run_for(60s);
    EXPECT_EQ(ann.client.state(), State::Connecting);
    EXPECT_THAT(ann.client.members(), SizeIs(1));

    bed.restart_server();
    bob.client.browse(true);
    bed.run_for(3s);
    EXPECT_EQ(ann.client.state(), State::InRoom);
    EXPECT_THAT(names_seen_by(bob), ElementsAre("Ann"));
}

TEST(Rooms, AClientThatWasGivenUpComesBack) {
    Testbed bed;
    auto& ann = bed.host();
    auto& bob = bed.guest_of(ann);
    bob.crashed = true;
    bed.run_for(30s);
    EXPECT_THAT(ann.client.members(), IsEmpty());

    bob.crashed = false;
    bed.run_for(500ms);
    EXPECT_TRUE(bed.relays(ann, bob));
}

TEST(Rooms, AFullRoomIsMadeOverABadLink) {
    Testbed bed{{}, {.delay = 80ms, .jitter = 40ms, .loss = 0.3, .duplication = 0.1}};
    auto& ann = bed.host();
    for (std::size_t guest = 1; guest < kMaxPeople; ++guest) {
        bed.arrive().client.enter(ann.own_room());
    }
    bed.run_for(20s);

    EXPECT_THAT(ann.client.members(), SizeIs(kMaxPeople - 1));
    EXPECT_THAT(bed.log, testing::Not(HasSubstr("dropped")));
}

TEST(Rooms, AServerOfAnotherVersionIsReportedAsOne) {
    Player ann{kServerAddress, 1, 1};
    const auto ticket_request = TicketPacket::read(ann.update({}).at(0).bytes).value();
    const TicketPacket answer{TicketPacket::kAdmission, ticket_request.id, kProtocolVersion + 1};
    ann.receive({}, {kServerAddress, encode(answer)});

    EXPECT_EQ(ann.client.state(), State::OtherVersion);
    EXPECT_EQ(ann.client.server_version(), kProtocolVersion + 1);
}

TEST(Rooms, AClientOfAnotherVersionIsToldTheServers) {
    Testbed bed;
    Bytes ticket_request = encode(TicketPacket{TicketPacket::kRequest, 5, kProtocolVersion + 1});
    ticket_request.resize(100);
    const auto answer = TicketPacket::read(
        answers_to(*bed.server, bed.now, {at_home(1), ticket_request}).at(0).bytes);

    EXPECT_EQ(answer.value().id, 5U);
    EXPECT_EQ(answer.value().version, kProtocolVersion);
}

TEST(Browser, ShowsPublicLobbiesWithThoseThatCanBeJoinedFirst) {
    Testbed bed;
    auto& ann = bed.host();
    auto& bob = bed.host();
    auto& shy = bed.host();
    auto& guest = bed.guest_of(shy);
    const Listing bobs{"Bob", "river", 1, 4, true, false, 1000};
    ann.client.set_listing(Listing{.name = "Ann", .players = 2, .seats = 4, .started = true});
    bob.client.set_listing(bobs);
    guest.client.set_listing(Listing{.name = "Not the host"});
    auto& eye = bed.arrive();
    eye.client.browse(true);
    bed.run_for(1500ms);
    ASSERT_THAT(names_seen_by(eye), ElementsAre("Bob", "Ann"));
    EXPECT_EQ(eye.client.lobbies()->front(), (ListedLobby{bob.own_room(), bobs}));

    bob.client.set_listing(std::nullopt);
    ann.crashed = true;
    bed.run_for(6s);
    EXPECT_THAT(names_seen_by(eye), IsEmpty());
}

TEST(Browser, ALongListIsCutAndIsNotSentAgainUntilItChanges) {
    Testbed bed;
    const Listing longest{std::string(kMaxNameBytes, 'n'), std::string(kMaxMapNameBytes, 'm')};
    auto& eye = bed.arrive();
    for (std::uint16_t host = 1; host <= kMaxListedLobbies + 5; ++host) {
        Impostor other{*bed.server, at_home(host), host};
        other.connect(bed.now += 1ms, {.room = pin_of(other.key()), .listing = longest});
    }
    eye.client.browse(true);
    bed.run_for(1500ms);
    EXPECT_THAT(names_seen_by(eye), SizeIs(kMaxListedLobbies));

    const std::uint64_t received = bed.network.traffic(eye.address).received_bytes;
    bed.run_for(2s);
    EXPECT_LT(bed.network.traffic(eye.address).received_bytes - received, 1000U);
}

TEST(Browser, AHostsWordsStayOneLineOfTextInTheListAndTheLog) {
    Testbed bed;
    Impostor mal{*bed.server, at_home(1), 1};
    mal.connect(bed.now, {.room = pin_of(mal.key()), .listing = {{"a\nb\x1b[2J%s{}\xff"}}});
    auto& eye = bed.arrive();
    eye.client.browse(true);
    bed.run_for(500ms);

    EXPECT_THAT(names_seen_by(eye), ElementsAre("a b [2J%s{}?"));
    EXPECT_THAT(bed.log, HasSubstr("lobby 1 is listed as: a b [2J%s{}?\n"));
}

} // namespace
} // namespace cohort::net::server
