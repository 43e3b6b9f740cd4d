#include "tests/net/lobby/lobby_fixture.hpp"

namespace cohort::net::lobby {
namespace {

std::vector<std::string> seating(const Participant& participant) {
    std::vector<std::string> seats;
    seats.reserve(participant.people().size());
    for (const Person& person : participant.people()) {
        seats.push_back(std::to_string(number_of(person.seat)) + " " + person.name);
    }
    return seats;
}

std::vector<std::string> heard_by(Participant& participant) {
    std::vector<std::string> lines;
    while (const auto said = participant.poll_chat()) {
        lines.push_back(said->name + ": " + said->text);
    }
    return lines;
}

TEST_F(Lobby, SeatsGoInOrderOfArrivalAndCloseUpWhenSomeoneLeaves) {
    Guest& bob = arrive("Bob");
    arrive("", {.spectate = true});
    const Guest& twin = arrive("bob");
    EXPECT_THAT(seating(twin), ElementsAre("1 Ann", "2 Bob", "0 Spectator", "3 bob (2)"));

    bob.leave(now);
    run_for(3s);
    EXPECT_TRUE(bob.finished());
    EXPECT_THAT(seating(twin), ElementsAre("1 Ann", "0 Spectator", "2 bob (2)"));
}

TEST_F(Lobby, OldSeatsGoByKeyThenByNameThenToWhoeverComes) {
    const Self bob = someone(2, "Robert");
    open(someone(1, "Ann"), {{seat_at(4)},
                             {seat_at(2), bob.identity.key, "Bob"},
                             {seat_at(3), {}, "Cy"},
                             {seat_at(6)}});
    const Guest& stranger = arrive("Bob");
    arrive("Cy");
    EXPECT_THAT(seating(*host), ElementsAre("4 Ann", "2 Bob", "3 Cy"));
    call(bob);
    EXPECT_TRUE(ended_with(arrive("Di"), FarewellReason::Full));

    host->start();
    run_until([&] { return stranger.roster().has_value(); });
    EXPECT_THAT(seating(stranger), ElementsAre("4 Ann", "6 Bob", "3 Cy", "2 Robert"));
    EXPECT_EQ(stranger.roster()->players.front().key, host_key);
    EXPECT_EQ(stranger.roster()->players.back().seat, seat_at(2));
}

TEST_F(Lobby, SomeoneWhoGivesNoNameForTheirOldSeatHasItsName) {
    open(someone(1, "Ann"),
         {{seat_at(1), {}, "Ann"}, {seat_at(2), someone(7, "").identity.key, "Bob"}});
    EXPECT_THAT(seating(call(someone(7, ""))), ElementsAre("1 Ann", "2 Bob"));
}

TEST_F(Lobby, EveryoneSeesHowMuchEachLinkLoses) {
    const Guest& bob = arrive("Bob");
    run_for(30s);
    EXPECT_NEAR(bob.people().back().loss_percent, 30, 20);
    EXPECT_EQ(bob.people().front().loss_percent, 0);
}

TEST_F(Lobby, LossOnTheWayToTheHostAloneIsSeen) {
    const Guest& bob = arrive("Bob");
    network.set_faults(kHostAddress, address_of(bob), {});
    run_for(90s);
    EXPECT_NEAR(bob.people().back().loss_percent, 30, 15);
}

TEST_F(Lobby, ThoseWithoutANameGetOneInTheHostsWords) {
    Self self = someone(1, "");
    self.name_for = [](Seat seat) { return "Joueur " + std::to_string(number_of(seat)); };
    open(std::move(self));
    arrive(" ");
    EXPECT_THAT(seating(arrive("Cy")), ElementsAre("1 Joueur 1", "2 Joueur 2", "3 Cy"));
}

TEST_F(Lobby, AGuestAwaitsARematchForAsLongAsTheLastMatchAnswers) {
    host->start();
    found_session(*host, someone(1, "Ann"));
    Guest& bob = guests.emplace_back(now, someone(2, "Bob"),
                                     Search{.addresses = {kHostAddress},
                                            .give_up_at = now + kLongestSearch,
                                            .past_match = host->roster()->match});
    parties[{kHostAddress.ip + 1, 5000}] = &bob;
    run_for(3 * kLongestSearch);
    EXPECT_FALSE(bob.outcome());

    sessions.clear();
    open(someone(1, "Ann"));
    run_until([&] { return bob.you() != 0; });
}

TEST_F(Lobby, NobodyButTheHostIsAwaitedForARematch) {
    host->start();
    found_session(*host, someone(1, "Ann"));
    Guest& bob = guests.emplace_back(now, someone(2, "Bob"),
                                     Search{.addresses = {kHostAddress},
                                            .pin = pin_of(someone(3, "Cy").identity.key),
                                            .give_up_at = now + kLongestSearch,
                                            .past_match = host->roster()->match});
    parties[{kHostAddress.ip + 1, 5000}] = &bob;
    run_for(kLongestSearch + 1s);
    EXPECT_EQ(std::get<JoinFailure>(bob.outcome().value()), JoinFailure::Unreachable);
}

TEST_F(Lobby, LongTermsArriveWholeAndASmallChangeCostsLittle) {
    Terms terms{.content = noise(200'000), .options = {.pace = kClassicPace, .pinned = true}};
    host->set_terms(terms, Host::Ready::Clear);
    const Guest& bob = arrive("Bob");
    EXPECT_TRUE(bob.terms().content == terms.content);
    EXPECT_EQ(bob.terms().options.pace, kClassicPace);

    run_for(3s);
    const auto sent_before = network.traffic(kHostAddress).sent_bytes;
    terms.content[100'000] ^= 1;
    host->set_terms(terms, Host::Ready::Clear);
    run_for(3s);
    EXPECT_TRUE(bob.terms().content == terms.content);
    EXPECT_LT(network.traffic(kHostAddress).sent_bytes - sent_before, 5000U);
}

TEST_F(Lobby, AGuestCatchesUpWithManyQuickChanges) {
    const Guest& bob = arrive("Bob");
    for (std::size_t change = 1; change <= 40; ++change) {
        host->set_terms({.content = noise(change)}, Host::Ready::Clear);
        run_for(10ms);
    }
    run_for(5s);
    EXPECT_EQ(bob.terms().content, noise(40));
}

TEST_F(Lobby, AChangeClearsReadyAndOvertakesOneThatIsOnItsWay) {
    Guest& bob = arrive("Bob");
    Guest& cy = arrive("Cy");
    bob.set_ready(true);
    run_for(3s);
    host->set_terms({.content = {1}}, Host::Ready::Keep);
    run_for(3s);
    EXPECT_TRUE(cy.people()[1].ready);

    cy.set_ready(true);
    host->set_terms({.content = {2}}, Host::Ready::Clear);
    run_for(3s);
    EXPECT_FALSE(cy.people()[1].ready);
    EXPECT_FALSE(host->people()[2].ready);
}

TEST_F(Lobby, EveryoneHearsChatOnceInOneOrderAndSeesPings) {
    Guest& bob = arrive("Bob");
    Guest& cy = arrive("Cy");
    bob.say("one\n\x1b[2J");
    bob.say("   ");
    cy.say("two");
    host->say("{} %s");
    run_for(5s);
    const auto lines = heard_by(*host);
    EXPECT_THAT(lines, testing::UnorderedElementsAre("Ann: {} %s", "Bob: one [2J", "Cy: two"));
    EXPECT_EQ(heard_by(bob), lines);
    EXPECT_EQ(heard_by(cy), lines);
    EXPECT_NEAR(cy.people()[1].ping_ms, 110, 50);
}

TEST_F(Lobby, AFloodOfChatIsCutShort) {
    Guest& bob = arrive("Bob");
    for (int line = 0; line < 500; ++line) {
        bob.say("spam");
    }
    run_for(5s);
    EXPECT_THAT(heard_by(*host).size(), testing::AllOf(testing::Gt(10U), testing::Lt(100U)));
}

TEST_F(Lobby, ARequestReachesTheHostWithItsSender) {
    Guest& bob = arrive("Bob");
    bob.request({4, 2});
    run_for(3s);
    const auto request = host->poll_request();
    ASSERT_TRUE(request);
    EXPECT_EQ(request->person, bob.you());
    EXPECT_THAT(request->bytes, ElementsAre(4, 2));
}

TEST_F(Lobby, AFullLobbyRefusesPlayersButNotSpectators) {
    host->set_terms({.room = 2}, Host::Ready::Keep);
    arrive("Bob");
    EXPECT_TRUE(ended_with(arrive("Cy"), FarewellReason::Full));
    const Guest& di = arrive("Di", {.spectate = true});
    EXPECT_FALSE(di.outcome());
    host->set_terms({.options = {.allow_spectators = false}}, Host::Ready::Keep);
    EXPECT_TRUE(ended_with(arrive("Ed", {.spectate = true}), admission::Denial::NoSpectators));
    run_until([&] { return ended_with(di, FarewellReason::NoSpectators); });
}

TEST_F(Lobby, AnotherReleaseIsToldWhoMustUpdate) {
    Self self = someone(1, "Ann");
    self.release = 5;
    open(self);
    self = someone(2, "Bob");
    self.release = 4;
    EXPECT_TRUE(ended_with(call(self), JoinFailure::TheyAreNewer));
    self.release = 6;
    EXPECT_TRUE(ended_with(call(self), JoinFailure::TheyAreOlder));
}

TEST_F(Lobby, AKickedGuestIsToldAndStaysOut) {
    const Guest& bob = call(someone(2, "Bob"));
    host->kick(now, bob.you());
    run_for(3s);
    EXPECT_TRUE(ended_with(bob, FarewellReason::Kicked));
    Self again = someone(2, "Not Bob");
    again.entropy = Entropy::from_seed(99);
    EXPECT_TRUE(ended_with(call(again), FarewellReason::Kicked));
    EXPECT_THAT(seating(*host), ElementsAre("1 Ann"));
}

TEST_F(Lobby, GuestsAreToldThatTheHostHasLeft) {
    const Guest& bob = arrive("Bob");
    host->leave(now);
    run_until([&] { return host->finished(); });
    EXPECT_TRUE(ended_with(bob, FarewellReason::HostLeft));
}

TEST_F(Lobby, ThoseWhoVanishAreMissedAndTheIdleAreNot) {
    const Guest& bob = arrive("Bob");
    const Guest& cy = arrive("Cy");
    crash(bob);
    run_for(60s);
    EXPECT_THAT(seating(cy), ElementsAre("1 Ann", "2 Cy"));
    crash(*host);
    run_for(kLongestSilence + 1s);
    EXPECT_TRUE(ended_with(cy, JoinFailure::HostLost));
}

TEST_F(Lobby, AGuestWhoCrashesAndIsBackAtOnceKeepsTheSeat) {
    const Guest& bob = call(someone(2, "Bob"));
    arrive("Cy");
    crash(bob);
    Self again = someone(2, "Bob");
    again.entropy = Entropy::from_seed(99);
    EXPECT_THAT(seating(call(again)), ElementsAre("1 Ann", "2 Bob", "3 Cy"));
}

TEST_F(Lobby, AGuestsAddressLeadsToTheHost) {
    const Address bobs = address_of(arrive("Bob"));
    EXPECT_THAT(seating(arrive("Cy", {.addresses = {bobs}})),
                ElementsAre("1 Ann", "2 Bob", "3 Cy"));
}

TEST_F(Lobby, AnInviteOpensOnlyTheLobbyOfItsHost) {
    EXPECT_TRUE(ended_with(arrive("Bob", {.pin = pin_of(PublicKey{})}), JoinFailure::WrongHost));
    EXPECT_FALSE(arrive("Bob", {.pin = pin_of(host_key)}).outcome());
}

TEST_F(Lobby, ASearchEndsAfterFifteenSeconds) {
    crash(*host);
    EXPECT_TRUE(ended_with(arrive("Bob"), JoinFailure::Unreachable));
    EXPECT_NEAR(to_ms(now - Time{}), 15'000, 20);
}

TEST_F(Lobby, TheStartReachesEveryoneThroughHeavyLossWithOneRoster) {
    host->set_terms({.content = noise(5000), .bots = {seat_at(8)}}, Host::Ready::Keep);
    for (int guest = 0; guest < 7; ++guest) {
        arrive("Guest", {.spectate = guest == 3});
    }
    network.set_faults({.delay = 40ms, .loss = 0.6});
    host->start();
    run_until([&] { return host->finished(); });

    for (const Guest& guest : guests) {
        ASSERT_TRUE(guest.roster());
        Roster roster = *guest.roster();
        EXPECT_THAT(roster.players.front().addresses, ElementsAre(kHostAddress));
        roster.players.front().addresses.clear();
        EXPECT_TRUE(encode(roster) == encode(*host->roster()));
    }
    ASSERT_EQ(host->roster()->players.size(), 7U);
    EXPECT_THAT(host->roster()->players[1].addresses, ElementsAre(address_of(guests.front())));
}

TEST_F(Lobby, AGuestOnTheHostsMachineIsKnownToOthersByThatMachinesAddress) {
    call(someone(2, "Bob"), {}, Address::loopback(4000));
    const Guest& cy = arrive("Cy");
    host->start();
    run_for(5s);
    ASSERT_TRUE(cy.roster());
    EXPECT_THAT(cy.roster()->players[1].addresses, ElementsAre(Address{kHostAddress.ip, 4000}));
}

TEST_F(Lobby, AfterTheStartASearchFindsTheMatchEvenIfTheHostIsGone) {
    const Guest& bob = call(someone(2, "Bob"));
    host->start();
    run_for(5s);
    found_session(*host, someone(1, "Ann"));
    found_session(bob, someone(2, "Bob"));
    EXPECT_EQ(std::get<MatchInfo>(*arrive("Late").outcome()).seat, Seat::None);

    sessions.erase(kHostAddress);
    crash(*host);
    const Guest& ann = call(someone(1, "Ann"), {.addresses = {kHostAddress},
                                                .pin = pin_of(host_key),
                                                .former_match = host->roster()->match,
                                                .former_members = {address_of(bob)}});
    EXPECT_EQ(std::get<MatchInfo>(*ann.outcome()).seat, seat_at(1));
    EXPECT_EQ(std::get<MatchInfo>(*ann.outcome()).address, address_of(bob));
}

} // namespace
} // namespace cohort::net::lobby
