#include "game/online/lobby/lobby_job.hpp"

#include <gmock/gmock.h>

#include "engine/rules/rules.hpp"
#include "game/match/live_match.hpp"
#include "game/online/discovery/target.hpp"
#include "game/online/identity/identity_store.hpp"
#include "game/online/lobby/rejoin_probe.hpp"
#include "game/online/lobby/seating.hpp"
#include "tests/game/online/anns_lobby.hpp"
#include "tests/support/small_disk.hpp"

namespace cohort::game {
namespace {

using engine::Controller;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(AnnsLobby, PeopleSitBeforeBotsAndKeepTheirChoicesWhenSeatsCloseUp) {
    ASSERT_TRUE(ann->edit(add_idle_bot));
    auto bob = arrive("Bob");
    const auto cy = arrive("Cy");
    EXPECT_THAT(names_in(cy->view().plan->setup), ElementsAre("Ann", "Bob", "Cy", "Bot"));

    cy->choose({.colour = 7, .civilisation = engine::CivilisationId::at(1), .team = 2});
    ASSERT_TRUE(soon([&] { return cy->view().plan->setup.seats[2].team == 2; }));
    bob.reset();
    ASSERT_TRUE(soon([&] { return cy->view().people.size() == 2; }));
    const engine::MatchSetup setup = cy->view().plan->setup;
    EXPECT_THAT(names_in(setup), ElementsAre("Ann", "Cy", "Bot"));
    EXPECT_EQ(setup.seats[1].colour, 7);
    EXPECT_EQ(setup.seats[1].civilisation, engine::CivilisationId::at(1));
    EXPECT_EQ(cy->view().chat.back().text, "Bob has left.");
}

TEST_F(AnnsLobby, TheMatchStartsOnlyOnTermsThatEveryoneIsReadyFor) {
    EXPECT_THAT(ann->view().obstacle, HasSubstr("add a bot"));
    const auto bob = arrive("Bob");
    bob->set_ready(true);
    ASSERT_TRUE(may_start());
    ASSERT_TRUE(ann->edit([](Plan&, net::MatchOptions&) {}));
    EXPECT_EQ(ann->view().obstacle, "");

    ASSERT_TRUE(ann->edit([](Plan& plan, net::MatchOptions&) { plan.setup.speed_percent = 200; }));
    ann->start();
    EXPECT_EQ(ann->view().obstacle, "Bob is not ready.");
    EXPECT_FALSE(ann->admission());

    ASSERT_TRUE(soon([&] { return bob->view().options.speed_percent == 200; }));
    bob->set_ready(true);
    ASSERT_TRUE(may_start());
    ann->start();
    ASSERT_TRUE(soon([&] { return bob->view().stage == Stage::Started; }));
    const Plan plan = *bob->admission()->entry.plan;
    EXPECT_TRUE(encode(plan) == encode(*ann->admission()->entry.plan));
    EXPECT_TRUE(plan.setup.seats[1].civilisation);
    EXPECT_FALSE(bob->admission());
}

TEST_F(AnnsLobby, AGuestsOwnChoiceClearsEveryonesReadyUnlessItChangesNothing) {
    const auto bob = arrive("Bob");
    const auto cy = arrive("Cy");
    bob->set_ready(true);
    cy->set_ready(true);
    ASSERT_TRUE(may_start());
    ASSERT_TRUE(soon([&] { return bob->view().people.at(1).ready; }));
    cy->choose({.colour = 0});
    cy->say("Blue is taken.");
    ASSERT_TRUE(soon([&] { return ann->view().chat.back().speaker == "Cy"; }));
    EXPECT_EQ(ann->view().obstacle, "");

    cy->choose({.team = 8});
    ASSERT_TRUE(soon([&] { return bob->view().plan->setup.seats[2].team == 8; }));
    EXPECT_FALSE(bob->view().people[1].ready || bob->view().people[2].ready);
    EXPECT_THAT(bob->view().chat.back().text, HasSubstr("has changed"));
}

TEST_F(AnnsLobby, EqualAndOverlongNamesAreToldApartInThePlan) {
    const auto twin = LobbyJob::join({.name = "Ann", .local = true, .folder = homes / "twin"},
                                     {ann->view().address})
                          .value();
    ASSERT_TRUE(soon([&] { return ann->view().people.size() == 2; }));
    const auto wordy = arrive(std::string(200, 'x'));
    EXPECT_THAT(names_in(wordy->view().plan->setup),
                ElementsAre("Ann", "Ann (2)", std::string(net::kMaxNameBytes, 'x')));
}

TEST_F(AnnsLobby, AMatchThatCanBeWonNeedsTwoSides) {
    const auto bob = arrive("Bob");
    ASSERT_TRUE(ann->edit([](Plan& plan, net::MatchOptions&) {
        plan.setup.seats[0].team = plan.setup.seats[1].team = 1;
    }));
    const auto comes_to = [&](const std::string& obstacle) {
        return soon([&] {
            bob->set_ready(true);
            return ann->view().obstacle == obstacle;
        });
    };
    ASSERT_TRUE(comes_to("Everyone is on one team. Change a team, or add a bot."));
    ann->start();
    EXPECT_EQ(ann->view().stage, Stage::Lobby);

    ASSERT_TRUE(ann->edit(
        [](Plan& plan, net::MatchOptions&) { plan.setup.victory = engine::Victory::None; }));
    EXPECT_TRUE(comes_to(""));
}

TEST_F(AnnsLobby, AStarIsSuggestedWhileOneLinkIsBadAndAnotherGood) {
    OnlineOptions distant = online("Cy");
    distant.faults.delay = std::chrono::milliseconds{400};
    const auto cy = LobbyJob::join(distant, {ann->view().address}).value();
    ASSERT_TRUE(soon([&] { return ann->view().people.back().ping_ms > 300; }));
    EXPECT_EQ(ann->view().advice, "");

    const auto bob = arrive("Bob");
    EXPECT_TRUE(soon([&] { return ann->view().advice.starts_with("Cy has a poor link"); }));
    ASSERT_TRUE(ann->edit([](Plan&, net::MatchOptions& options) { options.star = true; }));
    EXPECT_EQ(ann->view().advice, "");
    EXPECT_TRUE(soon([&] { return bob->view().options.star; }));
}

TEST_F(AnnsLobby, AnEditThatCannotBePlayedChangesNothing) {
    const auto bob = arrive("Bob");
    const auto before = ann->view().plan;
    EXPECT_FALSE(ann->edit([](Plan& plan, net::MatchOptions&) { plan.setup.max_units = 0; }));
    EXPECT_FALSE(ann->edit([](Plan& plan, net::MatchOptions&) { plan.setup.seats.pop_back(); }));
    EXPECT_FALSE(bob->edit(add_idle_bot));
    EXPECT_EQ(ann->view().plan, before);
}

TEST_F(AnnsLobby, EachWayOutHasItsOwnMessage) {
    for (int bot = 0; bot < 5; ++bot) {
        ASSERT_TRUE(ann->edit(add_idle_bot));
    }
    const auto bob = arrive("Bob");
    const auto cy = arrive("Cy");
    EXPECT_THAT(arrive("Di")->view().failure, HasSubstr("full"));
    ann->kick(bob->view().you);
    ann.reset();
    ASSERT_TRUE(soon([&] { return !bob->view().failure.empty() && !cy->view().failure.empty(); }));
    EXPECT_THAT(bob->view().failure, HasSubstr("kicked"));
    EXPECT_THAT(cy->view().failure, HasSubstr("closed the lobby"));
}

TEST_F(AnnsLobby, TheRejoinProbeSeesAMatchOnlyWhileItRuns) {
    auto bob = arrive("Bob");
    bob->set_ready(true);
    ASSERT_TRUE(may_start());
    ann->start();
    Admission hosts = *ann->admission();
    std::optional<LiveMatch> live{std::in_place, std::move(hosts.entry),
                                  PeerOptions{.watched = false}, std::move(hosts.transport)};
    ASSERT_TRUE(soon([&] { return bob->view().stage == Stage::Started; }));
    ASSERT_TRUE(bob->admission());
    bob.reset();

    const RejoinProbe rejoin_probe{online("Bob")};
    EXPECT_TRUE(soon([&] { return rejoin_probe.can_rejoin(); }));
    live.reset();
    EXPECT_TRUE(soon([&] { return !rejoin_probe.can_rejoin(); }));
}

TEST(Seating, AColourIsTakenFromABotButNotFromAPersonAndNonsenseIsIgnored) {
    Plan plan = plan_for(2);
    engine::add_seat(plan.setup, Controller::Bot);
    const std::vector<net::Person> people{{1, "a", net::seat_at(1)}, {2, "b", net::seat_at(2)}};
    grant(plan, people, net::seat_at(2), {.colour = 0});
    grant(plan, people, net::seat_at(2), {8, engine::CivilisationId::at(200), 9});
    EXPECT_EQ(plan.setup.seats[1].colour, 1);
    EXPECT_TRUE(check(plan));
    grant(plan, people, net::seat_at(2), {.colour = 2});
    EXPECT_EQ(plan.setup.seats[1].colour, 2);
    EXPECT_EQ(plan.setup.seats[2].colour, 1);
}

TEST(Seating, AScenariosSeatsAreFilledAndEmptiedButNeverMoved) {
    engine::MatchSetup setup = plan_for(1).setup;
    engine::use_scenario(setup, {.seats = {{}, {.team = 5}, {.team = 6}}});
    EXPECT_EQ(room_to_grow(setup), 3U);
    const net::Person ann{1, "Ann", net::seat_at(1)};
    const std::vector<net::Person> three{
        ann, {2, "Bob", net::seat_at(2)}, {3, "Cy", net::seat_at(3)}};
    const std::vector<net::Person> two{ann, {3, "Cy", net::seat_at(2)}};
    reseat(setup, {}, three, false);
    reseat(setup, three, two, false);
    EXPECT_THAT(names_in(setup), ElementsAre("Ann", "Cy", "Player 3"));
    EXPECT_EQ(setup.seats[1].team, 5);
    EXPECT_EQ(setup.seats[2].controller, Controller::Nobody);
}

TEST(IdentityStore, AFolderGivesOneIdentityAgainButNeverTwiceAtOnce) {
    const test::ScratchFolder folder;
    std::optional first{IdentityStore::claim(folder.path(), {})};
    const net::PublicKey key = first->identity().key;
    EXPECT_NE(IdentityStore::claim(folder.path(), {}).identity().key, key);
    first.reset();
    EXPECT_EQ(IdentityStore::claim(folder.path(), {}).identity().key, key);
}

TEST(IdentityStore, OfSeveralTheOneThatCrashedOrIsNamedComesBack) {
    const test::ScratchFolder folder;
    {
        IdentityStore ann = IdentityStore::claim(folder.path(), {});
        IdentityStore bob = IdentityStore::claim(folder.path(), {});
        ann.remember({.match = 1, .name = "Ann", .left = true});
        bob.remember({.match = 1, .name = "Bob"});
    }
    EXPECT_EQ(IdentityStore::claim(folder.path(), {}).former()->name, "Bob");
    EXPECT_EQ(IdentityStore::claim(folder.path(), {.name = "Ann"}).former()->name, "Ann");
}

TEST(IdentityStore, AFullDiskIsNamedAndDoesNotCostTheKeyThatWasThere) {
    const test::ScratchFolder folder;
    const net::PublicKey key = IdentityStore::claim(folder.path(), {}).identity().key;
    EXPECT_EQ(IdentityStore::claim(folder.path(), {}).secure_key(folder.path()), "");
    const test::SmallDisk full{0};
    IdentityStore identity_store = IdentityStore::claim(folder.path(), {});
    EXPECT_THAT(identity_store.secure_key(folder.path()), HasSubstr("File too large"));
    EXPECT_EQ(identity_store.identity().key, key);
}

TEST(IdentityStore, ThePasswordThatAnEarlierReleaseKeptGoesAndSoDoesADayOldToken) {
    namespace fs = std::filesystem;
    const test::ScratchFolder folder;
    IdentityStore::claim(folder.path(), {}).keep({.match = 7});
    const fs::path notes = folder.write("players/1/rematch", "sesame");
    EXPECT_TRUE(IdentityStore::claim(folder.path(), {}).notes_on(7));
    EXPECT_FALSE(fs::exists(notes));

    const fs::path token = notes.parent_path() / "token";
    fs::last_write_time(token, fs::last_write_time(token) - std::chrono::hours{25});
    EXPECT_FALSE(IdentityStore::claim(folder.path(), {}).notes_on(7));
    EXPECT_FALSE(fs::exists(token));
}

TEST(IdentityStore, ADamagedOrUnusableFolderStillLetsOnePlay) {
    const test::ScratchFolder folder;
    IdentityStore::claim(folder.path(), {}).remember({.match = 1});
    folder.write("players/1/key", "torn");
    const IdentityStore fresh = IdentityStore::claim(folder.path(), {});
    EXPECT_FALSE(fresh.former());
    EXPECT_NE(IdentityStore::claim(folder.write("file", "x"), {}).identity().key, net::PublicKey{});
}

TEST(Target, IsAnAddressANameOrACode) {
    EXPECT_EQ(std::get<HostAndPort>(*read_target(" ann.example ")).text(), "ann.example:28800");
    EXPECT_EQ(std::get<HostAndPort>(*read_target("10.0.0.1:5")).text(), "10.0.0.1:5");
    const net::Invite invite{.own = {net::Address::loopback(9)}};
    const std::string code = net::write_invite(invite);
    for (const std::string& pasted : {code, "invite: " + code + "\n", "`" + code + "`."}) {
        EXPECT_EQ(std::get<net::Invite>(read_target(pasted).value()), invite) << pasted;
    }
    for (const char* text : {" ", "...", ":5", "a:", "a:0", "a:65536", "a:5x", "1.2.3", "1.2.3.256",
                             "::1", "a b", "http://a"}) {
        EXPECT_FALSE(check_target(text)) << text;
    }
}

} // namespace
} // namespace cohort::game
