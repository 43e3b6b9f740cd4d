#include "engine/combat/deaths.hpp"
#include "engine/movement/obstacles.hpp"
#include "tests/engine/support/test_match.hpp"

#include <gmock/gmock.h>

namespace cohort::engine {
namespace {

using testing::SizeIs;

/// Blue has a scout in the west. Red has a town in the east, which blue has not found.
struct Frontier : TestMatch {
    explicit Frontier(const Adjust& adjust = {}) : TestMatch{80, 40, adjust} {
        stock(kRed) = {{2'000, 2'000, 2'000, 2'000}};
        deposit("tree", kTree, 3);
    }

    void ride_to(Tile tile) {
        command({.type = CommandType::Move, .units = {scout}, .point = centre_of(tile)});
        ASSERT_TRUE(
            run_until([&] { return world.units[scout].order.type == OrderType::Idle; }, 60));
        run_seconds(1);
    }
    void scout_the_town_and_leave() {
        command({.type = CommandType::SetStance, .units = {scout}, .stance = Stance::Passive});
        ride_to({56, 20});
        ride_to({5, 20});
    }

    static constexpr Tile kTree{60, 24};
    UnitId scout = spawn(kBlue, "scout", {5, 20});
    BuildingId house = place(kRed, "house", {60, 17});
    BuildingId centre = place(kRed, "town_centre", {70, 18});
    std::vector<UnitId> villagers = spawn(kRed, "villager", {64, 27}, 3);
};

void expect_same_knowledge(const View& a, const View& b) {
    EXPECT_EQ(a.units, b.units);
    EXPECT_EQ(a.sheltered, b.sheltered);
    EXPECT_EQ(a.buildings, b.buildings);
    EXPECT_EQ(a.projectiles, b.projectiles);
    EXPECT_EQ(a.events, b.events);
    EXPECT_EQ(a.me.tally, b.me.tally);
    EXPECT_EQ(a.land.deposits_version(), b.land.deposits_version());
    EXPECT_FALSE(a.land.bounds().any([&](Tile tile) {
        return a.land.fog(tile) != b.land.fog(tile) ||
               a.land.deposit(tile) != b.land.deposit(tile) ||
               a.land.amount(*a.rules, tile) != b.land.amount(*b.rules, tile);
    }));
    const BuildingKindId wall = a.rules->buildings.find("palisade");
    EXPECT_FALSE(a.land.bounds().any(
        [&](Tile tile) { return a.check_site(wall, tile) != b.check_site(wall, tile); }));
    EXPECT_EQ(a.stats(kRed).units[0].hit_points, b.stats(kRed).units[0].hit_points);
    EXPECT_FALSE(a.seats[kRed].player || a.seats[kRed].score);
}

TEST(View, NothingThatHappensInTheFogChangesIt) {
    Frontier quiet;
    quiet.scout_the_town_and_leave();
    Frontier busy = quiet;
    const UnitId deer = busy.spawn(kNature, "deer", {66, 29});
    busy.command({.type = CommandType::Gather,
                  .units = {busy.villagers[0]},
                  .point = centre_of(Frontier::kTree)});
    busy.command({.type = CommandType::Build,
                  .units = {busy.villagers[1]},
                  .point = corner_of({62, 21}),
                  .building_kind = busy.building_kind("mill")});
    busy.command({.type = CommandType::Attack,
                  .units = {busy.spawn(kRed, "archer", {68, 30})},
                  .target = deer});
    busy.command({.type = CommandType::Gather, .units = {busy.villagers[2]}, .target = deer});
    busy.command({.type = CommandType::Research,
                  .buildings = {busy.centre},
                  .technology = busy.technology("quilted_coats")});
    busy.command({.type = CommandType::Train,
                  .buildings = {busy.centre},
                  .unit_kind = busy.unit_kind("villager")});
    busy.command({.type = CommandType::Delete, .buildings = {busy.house}});
    busy.command({.type = CommandType::Flare, .seat = kRed, .point = centre_of(Tile{5, 20})});

    for (int round = 0; round < 40 && !testing::Test::HasFailure(); ++round) {
        quiet.run_ticks(33);
        busy.run_ticks(33);
        expect_same_knowledge(quiet.view(kBlue), busy.view(kBlue));
    }
    EXPECT_FALSE(busy.world.terrain.deposits[Frontier::kTree]);
    EXPECT_TRUE(busy.world.building_at({62, 21})->finished());
    EXPECT_FALSE(busy.world.units.contains(deer));
    EXPECT_EQ(busy.tally(kRed).units_trained, 1);
}

TEST(View, TheFogKeepsTheLastSeenStateUntilSomeoneLooksAgain) {
    Frontier match;
    EXPECT_THAT(match.view(kBlue).buildings, SizeIs(0));
    EXPECT_FALSE(match.view(kBlue).land.deposit(Frontier::kTree));
    EXPECT_FALSE(match.view(kBlue).land.ground(Frontier::kTree));
    match.world.buildings[match.house].hp = 123;
    match.scout_the_town_and_leave();
    destroy_building(match.world, match.house, kNature, match.events);
    set_deposit(match.world, Frontier::kTree, {}, 0);
    match.run_seconds(1);

    const View stale = match.view(kBlue);
    ASSERT_THAT(stale.buildings, SizeIs(1));
    EXPECT_TRUE(stale.buildings[0].remembered);
    EXPECT_EQ(stale.buildings[0].hp, 123);
    EXPECT_EQ(stale.land.fog(Frontier::kTree), Fog::Explored);
    EXPECT_TRUE(stale.land.deposit(Frontier::kTree));

    match.command({.type = CommandType::Attack, .units = {match.scout}, .target = match.house});
    ASSERT_TRUE(
        match.run_until([&] { return match.view(kBlue).land.visible(Frontier::kTree); }, 45));
    EXPECT_EQ(match.view(kBlue).find(match.house), nullptr);
    EXPECT_FALSE(match.view(kBlue).land.deposit(Frontier::kTree));
}

TEST(View, AnEnemyInSightShowsNoOrdersQueuesOrPlans) {
    Frontier match{[](MatchSetup& setup) { setup.reveal = Reveal::All; }};
    match.command({.type = CommandType::Build,
                   .units = match.villagers,
                   .point = corner_of({30, 30}),
                   .building_kind = match.building_kind("house")});
    match.command({.type = CommandType::Move, .units = match.villagers, .queued = true});
    match.command({.type = CommandType::Train,
                   .buildings = {match.centre},
                   .unit_kind = match.unit_kind("villager")});
    match.run_seconds(1);

    const View ours = match.view(kRed);
    EXPECT_EQ(ours.find(match.villagers[0])->order.type, OrderType::Build);
    EXPECT_THAT(ours.find(match.villagers[0])->queued, SizeIs(1));
    EXPECT_THAT(ours.find(match.centre)->production.queue, SizeIs(1));
    const View theirs = match.view(kBlue);
    EXPECT_EQ(theirs.find(match.villagers[0])->activity, Activity::Walking);
    EXPECT_EQ(theirs.find(match.villagers[0])->order, Order{});
    EXPECT_THAT(theirs.find(match.villagers[0])->queued, SizeIs(0));
    EXPECT_EQ(theirs.find(match.centre)->production, Production{});
    EXPECT_EQ(theirs.building_at({30, 30}), nullptr);
    EXPECT_THAT(theirs.events, SizeIs(0));
}

TEST(View, AlliesShareSightAndSpectatorsSeeAll) {
    const Frontier allied{[](MatchSetup& setup) { setup.seats[0].team = setup.seats[1].team = 4; }};
    EXPECT_THAT(allied.view(kBlue).units, SizeIs(4));
    EXPECT_TRUE(allied.view(kBlue).land.visible({70, 18}));
    EXPECT_FALSE(allied.view(kBlue).land.explored({35, 20}));

    const View spectator = Frontier{}.view(kNature);
    EXPECT_THAT(spectator.units, SizeIs(4));
    EXPECT_TRUE(spectator.land.visible({35, 20}));
    EXPECT_EQ(spectator.seats[kRed].player.value().population, 3);
}

TEST(View, ItsFogIsTheWorldsOnAMapOfAnyWidth) {
    TestMatch match{131, 23};
    const UnitId scout = match.spawn(kBlue, "scout", {50, 3});
    match.command({.type = CommandType::Move, .units = {scout}, .point = centre_of(Tile{130, 22})});
    match.run_seconds(55);

    const View view = match.view(kBlue);
    const TeamSight& sight = match.world.sight[kBlue];
    EXPECT_FALSE(view.land.bounds().any([&](Tile tile) {
        return view.land.visible(tile) != sight.visible[tile] ||
               view.land.explored(tile) != sight.explored[tile];
    }));
    EXPECT_TRUE(view.land.visible({130, 22}));
}

TEST(View, StaysAsItWasWhileTheWorldMovesOn) {
    Frontier match;
    const View before = match.view(kNature);
    set_deposit(match.world, Frontier::kTree, {}, 0);

    EXPECT_EQ(before.land.amount(*before.rules, Frontier::kTree), 3);
}

} // namespace
} // namespace cohort::engine
