#include "game/online/gathering.hpp"

#include <gmock/gmock.h>

#include "engine/rules/rules.hpp"
#include "game/match/live_match.hpp"
#include "game/online/lookout.hpp"
#include "game/online/passport.hpp"
#include "game/online/seating.hpp"
#include "game/online/target.hpp"
#include "tests/engine/support/shipped_rules.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

using engine::Controller;
using testing::ElementsAre;
using testing::HasSubstr;
using Stage = LobbyView::Stage;

bool soon(const std::function<bool()>& condition) {
    const net::Time deadline = real_time() + std::chrono::minutes{2};
    while (!condition() && real_time() < deadline) {
        std::this_thread::sleep_for(std::chrono::milliseconds{5});
    }
    return condition();
}

std::vector<std::string> names_in(const engine::MatchSetup& setup) {
    std::vector<std::string> names(setup.seats.size());
    std::ranges::transform(setup.seats, names.begin(), &engine::SeatSetup::name);
    return names;
}

Plan plan_for(int people) {
    Plan plan{.rules = engine::shipped_rules()};
    plan.setup.map_size = engine::MapSize::Small;
    for (int person = 0; person < people; ++person) {
        engine::add_seat(plan.setup, Controller::Person);
    }
    return plan;
}

void add_idle_bot(Plan& plan, net::MatchOptions& /*options*/) {
    add_bot(plan.setup, {"idle", {}}).name = "Bot";
}

/// Ann hosts on this machine. Everyone has a data folder of their own.
struct AnnsLobby : testing::Test {
    Visitor visitor(const std::string& name) const {
        return {.name = name, .local = true, .port = 0, .folder = homes / name};
    }

    std::unique_ptr<Gathering> arrive(const std::string& name) {
        auto guest = Gathering::join(visitor(name), {ann->view().invite}).value();
        EXPECT_TRUE(soon([&] { return guest->view().stage != Stage::Connecting; }));
        return guest;
    }

    bool may_start() {
        return soon([&] { return ann->view().obstacle.empty(); });
    }

    test::ScratchFolder homes;
    std::unique_ptr<Gathering> ann = Gathering::host(visitor("Ann"), {plan_for(1)}).value();
};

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

TEST_F(AnnsLobby, TheLookoutSeesAMatchOnlyWhileItRuns) {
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

    const Lookout lookout{visitor("Bob")};
    EXPECT_TRUE(soon([&] { return lookout.can_rejoin(); }));
    live.reset();
    EXPECT_TRUE(soon([&] { return !lookout.can_rejoin(); }));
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

TEST(Passport, AFolderGivesOneIdentityAgainButNeverTwiceAtOnce) {
    const test::ScratchFolder folder;
    std::optional first{Passport::claim(folder.path(), {})};
    const net::PublicKey key = first->identity().key;
    EXPECT_NE(Passport::claim(folder.path(), {}).identity().key, key);
    first.reset();
    EXPECT_EQ(Passport::claim(folder.path(), {}).identity().key, key);
}

TEST(Passport, OfSeveralTheOneThatCrashedOrIsNamedComesBack) {
    const test::ScratchFolder folder;
    {
        Passport ann = Passport::claim(folder.path(), {});
        Passport bob = Passport::claim(folder.path(), {});
        ann.remember({.match = 1, .name = "Ann", .left = true});
        bob.remember({.match = 1, .name = "Bob"});
    }
    EXPECT_EQ(Passport::claim(folder.path(), {}).former()->name, "Bob");
    EXPECT_EQ(Passport::claim(folder.path(), {.name = "Ann"}).former()->name, "Ann");
}

TEST(Passport, ADamagedOrUnusableFolderStillLetsOnePlay) {
    const test::ScratchFolder folder;
    Passport::claim(folder.path(), {}).remember({.match = 1});
    folder.write("players/1/key", "torn");
    const Passport fresh = Passport::claim(folder.path(), {});
    EXPECT_FALSE(fresh.former());
    EXPECT_NE(Passport::claim(folder.write("file", "x"), {}).identity().key, net::PublicKey{});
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
