#include "tests/net/lobby/lobby_fixture.hpp"

namespace cohort::net::lobby {
namespace {

using admission::Denial;
using testing::Contains;
using testing::Field;
using testing::SizeIs;

constexpr Address kAbroad{0x0b000001, 5000};
constexpr Address kElsewhere{0x0c000001, 5000};

struct Admission : Lobby {
    Search with_code() { return {.code = host->access()->code}; }

    /// Each from a port of its own, at `home`.
    Guest& start_calling_from(Address home, const std::string& password = {}, Search search = {}) {
        home.port += guests.size();
        return start_calling(someone(100 + guests.size(), "Zed", password), std::move(search),
                             home);
    }

    Guest& call_from(const Address& home, const std::string& password = {}, Search search = {}) {
        Guest& guest = start_calling_from(home, password, std::move(search));
        run_until([&] { return !guest.searching(); });
        return guest;
    }

    static bool is_in(const Guest& guest) { return !guest.outcome() && guest.you() != 0; }

    std::vector<GateNews> news() {
        std::vector<GateNews> all;
        while (auto one = host->gate().poll_news()) {
            all.push_back(*one);
        }
        return all;
    }

    /// What whoever is at `address` says to a hello that bears `body`.
    LobbyHelloReply hello_reply_at(const Address& address, const Identity& asker, Bytes body) {
        Entropy entropy = Entropy::from_seed(++questions);
        const Dial dial{Service::Lobby, asker, entropy, std::move(body)};
        Participant& participant = *parties.at(address);
        participant.receive(now, {kAbroad, dial.hello()});
        return decode<LobbyHelloReply>(
                   dial.take_reply(now, participant.poll_datagram(now)->bytes)->answer)
            .value();
    }

    std::uint64_t questions = 0;
};

TEST_F(Admission, ANeighbourWalksInAndAStrangerNeedsTheCode) {
    EXPECT_TRUE(is_in(arrive("Bob")));
    const Guest& stranger = call_from(kAbroad);
    EXPECT_TRUE(ended_with(stranger, Denial::CodeNeeded));
    EXPECT_THAT(stranger.terms().content, IsEmpty());
    EXPECT_THAT(stranger.players(), IsEmpty());
    EXPECT_THAT(news(), ElementsAre(Field(&GateNews::kind, GateNews::Kind::Uninvited)));
    EXPECT_TRUE(ended_with(call_from(kAbroad, "", {.spectate = true}), Denial::CodeNeeded));
    EXPECT_TRUE(is_in(call_from(kAbroad, "", with_code())));
}

TEST_F(Admission, ANewCodeShutsOutTheOldOneAndEveryPassButNobodyWhoIsIn) {
    const Search old = with_code();
    const Self cy = someone(7, "Cy");
    Guest& leaver = call(cy, old, kElsewhere);
    const Credentials kept = leaver.credentials();
    leaver.leave(now);
    const Guest& bob = call_from(kAbroad, "", old);
    host->renew_code();

    EXPECT_TRUE(ended_with(call_from(kAbroad, "", old), Denial::OldCode));
    EXPECT_TRUE(ended_with(call(cy, {.credentials = kept}, kElsewhere), Denial::CodeNeeded));
    EXPECT_TRUE(is_in(call_from(kAbroad, "", with_code())));
    EXPECT_TRUE(is_in(bob));
}

TEST_F(Admission, AClickAdmitsAStrangerOrTurnsItAwayForAWhile) {
    host->set_attended(true);
    const Guest& first = start_calling_from(kAbroad);
    run_for(30s);
    ASSERT_THAT(host->gate().waiting(), ElementsAre(Field(&Caller::name, "Zed")));
    EXPECT_EQ(first.hold(), admission::Hold::Why::Click);
    EXPECT_THAT(host->people(), SizeIs(1));
    host->gate().answer(now, host->gate().waiting().front().id, true);
    run_until([&] { return is_in(first); });

    const Guest& second = start_calling_from(kElsewhere);
    run_until([&] { return !host->gate().waiting().empty(); });
    host->gate().answer(now, host->gate().waiting().front().id, false);
    run_until([&] { return ended_with(second, Denial::TurnedAway); });
    EXPECT_TRUE(ended_with(call_from(kElsewhere), Denial::TurnedAway));
    EXPECT_TRUE(is_in(call_from(kElsewhere, "", with_code())));
}

TEST_F(Admission, ACallerWhomNobodyAnswersIsToldSoAndOneWhoLeavesIsForgotten) {
    host->set_attended(true);
    const Guest& patient = start_calling_from(kAbroad);
    const Guest& hasty = start_calling_from(kElsewhere);
    run_until([&] { return host->gate().waiting().size() == 2; });
    crash(hasty);
    run_for(10s);
    EXPECT_THAT(host->gate().waiting(), SizeIs(1));
    run_for(admission::kLongestHold);
    EXPECT_TRUE(ended_with(patient, Denial::Unanswered));
}

TEST_F(Admission, AnOpenLobbyLiftsOnlyTheNeedForTheCode) {
    reopen(someone(1, "Ann"), {.open = true});
    EXPECT_TRUE(is_in(call_from(kAbroad)));
    reopen(someone(1, "Ann", "sesame"), {.password = 1, .open = true});
    EXPECT_TRUE(ended_with(call_from(kElsewhere), Denial::PasswordNeeded));
}

TEST_F(Admission, ThePasswordIsAskedOfEveryoneAndIsEnough) {
    open(someone(1, "Ann", "sesame"));
    host->set_attended(true);
    EXPECT_TRUE(ended_with(arrive("Neighbour"), Denial::PasswordNeeded));
    EXPECT_TRUE(ended_with(call_from(kAbroad, "", with_code()), Denial::PasswordNeeded));
    const Guest& eve = call_from(kAbroad, "sesam", with_code());
    EXPECT_TRUE(ended_with(eve, Denial::WrongPassword));
    EXPECT_THAT(eve.terms().content, IsEmpty());
    EXPECT_THAT(news(), ElementsAre(Field(&GateNews::kind, GateNews::Kind::WrongPassword)));
    EXPECT_TRUE(is_in(call_from(kAbroad, "sesame")));
}

TEST_F(Admission, AGuesserGetsFewTriesHoweverManyItMakesAtOnceAndHoldsNobodyElseUp) {
    open(someone(1, "Ann", "sesame"));
    for (int guess = 0; guess < 20; ++guess) {
        start_calling_from(kAbroad, std::to_string(guess));
    }
    run_for(20s);
    const Time called = now;
    EXPECT_TRUE(is_in(call_from(kElsewhere, "sesame")));
    EXPECT_LT(now - called, 8s);
    run_for(80s);

    // After 0, 1, 3, 7, 15 and 31 seconds, and perhaps one more as the rest are sent away.
    const auto judged = std::ranges::count_if(
        guests, [](const Guest& guest) { return ended_with(guest, Denial::WrongPassword); });
    EXPECT_THAT(judged, testing::AnyOf(6, 7));
    EXPECT_THAT(news(), Contains(Field(&GateNews::count, 5)));
}

TEST(GuessLimiter, ManyAddressesTogetherGetOneGuessASecond) {
    GuessLimiter limiter;
    int guesses = 0;
    std::uint64_t origin = 0;
    for (Time now{}; now < Time{} + 100s; now += 10ms) {
        if (limiter.allows(now, ++origin)) {
            limiter.note_wrong(now, origin);
            ++guesses;
        }
    }
    EXPECT_EQ(guesses, 109);
}

TEST_F(Admission, AGuestPassesACallerOnAndTellsItNothingUntilTheHostHasAdmittedIt) {
    host->set_venue(Venue{kElsewhere});
    const Address bob = address_of(arrive("Bob"));
    const Identity eve = someone(9, "Eve").identity;
    for (const Bytes& body : {Bytes{}, encode(PassIssuer{}.issue(eve.key)),
                              encode(*guests.front().credentials().pass)}) {
        for (const Address& member : {bob, kHostAddress}) {
            const LobbyHelloReply plate = hello_reply_at(member, eve, body);
            EXPECT_FALSE(plate.admitted || plate.host_address || plate.venue);
        }
    }

    tap = [](const Address& to, const Datagram& datagram) {
        EXPECT_FALSE(to.ip == kAbroad.ip && datagram.address == kHostAddress);
    };
    EXPECT_TRUE(ended_with(call_from(kAbroad, "", {.addresses = {bob}}), Denial::CodeNeeded));
    tap = nullptr;
    EXPECT_TRUE(is_in(call_from(kAbroad, "", {.addresses = {bob}, .code = host->access()->code})));
    EXPECT_TRUE(is_in(arrive("Neighbour", {.addresses = {bob}})));
}

TEST_F(Admission, AGuestFromOutsideCannotMakeItsNeighboursTheHosts) {
    Self bob = someone(2, "Bob");
    bob.locate = [](const Address& address) { return CallerOrigin{address.ip, true}; };
    const Guest& guest = call(bob, with_code(), kAbroad);
    EXPECT_TRUE(
        ended_with(call_from(kElsewhere, "", {.addresses = {kAbroad}}), Denial::CodeNeeded));

    const Guest& cy = arrive("Cy");
    const Guest& spectator = arrive("Di", {.spectate = true});
    host->start();
    run_until([&] { return guest.roster() && cy.roster() && spectator.roster(); });
    EXPECT_FALSE(guest.access()->on_hosts_network);
    EXPECT_TRUE(cy.access()->on_hosts_network);
    EXPECT_FALSE(spectator.access());
}

TEST_F(Admission, AForgedSourceAddressDoesNotMakeAStrangerANeighbour) {
    Self eve = someone(9, "Eve");
    const Dial dial{Service::Admission, eve.identity, eve.entropy, {}};
    host->receive(now, {kAbroad, dial.hello()});
    Link link = dial.take_reply(now, host->poll_datagram(now)->bytes)->link;
    link.send(Channel::Control, encode(admission::CallerMessage{admission::Application{}}));
    const Bytes application = link.seal(now);
    host->receive(now, {{kHostAddress.ip + 1, 5000}, application});
    host->receive(now, {kAbroad, application});
    EXPECT_THAT(host->gate().admitted(), IsEmpty());
    EXPECT_THAT(news(), ElementsAre(Field(&GateNews::kind, GateNews::Kind::Uninvited)));
}

TEST_F(Admission, APassLastsThroughOneRematchThoughItsHostHasForgottenThePassword) {
    open(someone(1, "Ann", "sesame"));
    const Self bob = someone(2, "Bob");
    const auto play_and_reopen = [&](const Guest& guest) {
        host->start();
        run_until([&] { return guest.roster().has_value(); });
        reopen(someone(1, "Ann"), Access{*host->access()});
        return guest.credentials();
    };
    const Credentials first = play_and_reopen(call(someone(2, "Bob", "sesame"), {}, kAbroad));
    const Guest& again = call(bob, {.credentials = first}, kAbroad);
    EXPECT_TRUE(is_in(again));
    EXPECT_TRUE(ended_with(call_from(kElsewhere, "sesame"), Denial::PasswordUnknown));
    EXPECT_THAT(news(), ElementsAre(Field(&GateNews::kind, GateNews::Kind::PasswordWanted)));
    host->set_password("sesame");
    EXPECT_TRUE(is_in(call_from(kElsewhere, "sesame")));

    run_until([&] { return host->all_settled(); });
    play_and_reopen(again);
    EXPECT_TRUE(ended_with(call(bob, {.credentials = first}, kAbroad), Denial::PasswordNeeded));
}

/// Someone who poses as a host, and drops each link once it has a proof.
TEST(AdmissionClient, GivesAnImpostorOnlyAFewGuessesAndDoesNotBelieveItsWelcome) {
    for (const bool welcomes : {false, true}) {
        Self eve = someone(9, "Eve");
        AdmissionClient bob{{.identity = someone(2, "Bob").identity, .password = "sesame"},
                            Entropy::from_seed(3)};
        Listener listener{Service::Admission, eve.identity, eve.entropy.fork()};
        std::optional<LobbyLink> line;
        std::optional<AdmissionClient::Verdict> verdict;
        int proofs = 0;
        bob.apply({}, std::nullopt);
        for (Time now{}; !verdict && now < Time{} + 10min; now += 100ms) {
            bob.update(now, {&kHostAddress, 1});
            const Datagram datagram = bob.poll_datagram(now).value_or(Datagram{});
            if (const auto hello = read_hello(Service::Admission, datagram.bytes)) {
                bob.receive(now, {kHostAddress, *listener.reply(now, *hello, {})});
            } else if (auto accepted = listener.accept(now, datagram.bytes)) {
                line = LobbyLink{std::move(accepted->link)};
                const Cpace guess = admission::exchange_on(line->link, Cpace::Role::Initiator,
                                                           text_bytes("guess"), eve.entropy);
                line->link.send(Channel::Control, encode(admission::GateMessage{
                                                      admission::Challenge{true, guess.share()}}));
            }
            const auto heard =
                line && line->open(now, datagram) ? line->poll_message() : std::nullopt;
            if (heard && std::holds_alternative<admission::Proof>(
                             *decode<admission::CallerMessage>(*heard))) {
                ++proofs;
                line->link.send(Channel::Control,
                                encode(admission::GateMessage{admission::Grant{}}));
                line = welcomes ? line : std::nullopt;
            }
            if (line) {
                bob.receive(now, line->seal(now));
            }
            verdict = bob.take_verdict();
        }
        EXPECT_EQ(proofs, welcomes ? 1 : 4);
        ASSERT_TRUE(verdict);
        EXPECT_TRUE(std::holds_alternative<Denial>(*verdict));
    }
}

TEST_F(Lobby, ASpectatorWhoseJoinCrossesTheStartIsAdmittedToTheMatchInstead) {
    const Guest& eye = start_calling(someone(2, "Eye"), {.spectate = true});
    run_until([&] { return eye.host_address().has_value(); });
    host->start();
    const Self ann = someone(1, "Ann");
    found_session(*host, ann);
    AdmissionGate gate{ann.identity, Entropy::from_seed(3), ann.locate, {*host->access()}};
    parties.erase(kHostAddress);
    tap = [&](const Address& to, const Datagram& datagram) {
        if (to == kHostAddress && is_for(Service::Admission, datagram.bytes)) {
            gate.receive(now, datagram);
        }
    };
    run_until([&] {
        gate.update(now);
        while (auto datagram = gate.poll_datagram(now)) {
            network.send(now, kHostAddress, std::move(*datagram));
        }
        return eye.outcome().has_value();
    });

    EXPECT_TRUE(std::holds_alternative<MatchInfo>(eye.outcome().value()));
}

} // namespace
} // namespace cohort::net::lobby
