#include "engine/economy/construction.hpp"
#include "tests/engine/support/test_match.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace cohort::engine {
namespace {

using enum Resource;
using testing::ElementsAre;

constexpr Resources kBuildersPurse{{1'000, 1'000, 1'000, 1'000}};

struct Construction : testing::Test, TestMatch {
    Construction()
        : TestMatch{48, 48, [](MatchSetup& setup) {
                        setup.reveal = Reveal::Explored;
                        setup.start_age = 2;
                    }} {
        stock(kBlue) = kBuildersPurse;
    }

    /// Gives the order, and returns the foundation at `corner` if there is one after a tick.
    BuildingId build(std::vector<UnitId> units, std::string_view kind, Tile corner,
                     std::optional<Tile> end = {}, bool queued = false) {
        const UnitId builder_id = units.front();
        command({.type = CommandType::Build,
                 .units = std::move(units),
                 .point = corner_of(corner),
                 .line_end = end ? std::optional{corner_of(*end)} : std::nullopt,
                 .building_kind = building_kind(kind),
                 .queued = queued});
        run_ticks(1);
        const Building* site = own_building_at(world, world.units[builder_id].owner, corner);
        return site != nullptr ? site->id : BuildingId{};
    }
    [[nodiscard]] bool finish(BuildingId site, std::int32_t seconds = 120) {
        return run_until([&] { return world.buildings[site].finished(); }, seconds);
    }
    [[nodiscard]] Tick ticks_to_raise(BuildingId site) {
        EXPECT_TRUE(run_until([&] { return world.buildings[site].started(); }, 20));
        const Tick start = world.tick;
        EXPECT_TRUE(finish(site));
        return world.tick - start;
    }
    [[nodiscard]] const Stats& stats_of(std::string_view kind) const {
        return world.stats(kBlue)[building_kind(kind)];
    }
    [[nodiscard]] std::int32_t count(std::string_view kind) const {
        return world.players[kBlue].count(building_kind(kind));
    }

    UnitId builder = spawn(kBlue, "villager", {9, 10});
};

TEST_F(Construction, AHouseTakesItsPriceAndTimeAndGivesHousing) {
    const BuildingId house = build({builder}, "house", {10, 10});
    EXPECT_EQ(tally(kBlue).spent, stats_of("house").cost);
    EXPECT_EQ(world.players[kBlue].housing, 0);

    EXPECT_NEAR(ticks_to_raise(house), stats_of("house").make_ticks, 2);
    EXPECT_EQ(world.buildings[house].hp, stats_of("house").hit_points);
    EXPECT_EQ(world.players[kBlue].housing, stats_of("house").housing);
    EXPECT_FALSE(world.paths.passable({11, 11}, kBlue));
}

TEST_F(Construction, EachFurtherBuilderAddsItsShare) {
    const UnitId second = spawn(kBlue, "villager", {9, 11});
    const UnitId third = spawn(kBlue, "villager", {9, 12});
    const Tick expected =
        stats_of("barracks").make_ticks * 100 / (100 + 2 * world.rules->building.helper_percent);

    EXPECT_NEAR(ticks_to_raise(build({builder, second, third}, "barracks", {10, 10})), expected,
                10);
}

TEST_F(Construction, ThoseOnTheSiteStepOffIncludingTheBuilder) {
    std::vector<UnitId> standing = spawn(kBlue, "spearman", {10, 11}, 4);
    standing.push_back(builder);
    const BuildingId site = build({builder}, "barracks", {8, 9});

    ASSERT_TRUE(finish(site));
    for (const UnitId unit : standing) {
        EXPECT_TRUE(world.paths.passable(tile_of(world.position(unit)), kBlue));
    }
}

TEST_F(Construction, ACrowdOfBuildersDoesNotKeepItsOwnSiteBlocked) {
    const std::vector<UnitId> crowd = spawn(kBlue, "villager", {20, 20}, 25);
    const BuildingId site = build(crowd, "town_centre", {18, 18});

    EXPECT_TRUE(run_until([&] { return world.buildings[site].started(); }, 8));
    EXPECT_TRUE(finish(site, 30));
}

TEST_F(Construction, AnEnemyOnTheSiteHoldsItUp) {
    const BuildingId site = build({builder}, "house", {14, 10});
    spawn(kRed, "villager", {15, 11});
    run_seconds(45);

    EXPECT_FALSE(world.buildings[site].started());
    EXPECT_THAT(refusals(kBlue), ElementsAre(Refusal::EnemyInTheWay));
}

TEST_F(Construction, AnEnemysPlanHoldsNoGroundAndIsRefundedWhenItsBuilderFindsOut) {
    const Resources red_stock = stock(kRed);
    const BuildingId squat = build({spawn(kRed, "villager", {40, 10})}, "house", {10, 10});
    const BuildingId house = build({builder}, "house", {10, 10});
    run_seconds(10);
    EXPECT_TRUE(world.buildings[house].started());
    EXPECT_TRUE(world.buildings.contains(squat)) << "red has seen nothing yet";

    run_seconds(30);
    EXPECT_FALSE(world.buildings.contains(squat));
    EXPECT_EQ(stock(kRed), red_stock);
    EXPECT_THAT(refusals(kRed), ElementsAre(Refusal::BuildingInTheWay));
}

TEST_F(Construction, ARefusalNeverGivesAwayABuildingInTheFog) {
    place(kRed, "house", {40, 40});

    EXPECT_TRUE(build({builder}, "house", {40, 40}));
    EXPECT_THAT(refusals(kBlue), ElementsAre());
}

TEST_F(Construction, ViewAndWorldRefuseTheSameSpotsForTheSameReasons) {
    deposit("gold", {12, 12});
    place(kBlue, "house", {20, 20});
    for (const auto& [corner, reason] : {std::pair{Tile{11, 11}, Refusal::DepositInTheWay},
                                         {Tile{19, 21}, Refusal::BuildingInTheWay},
                                         {Tile{47, 5}, Refusal::OffMap}}) {
        EXPECT_EQ(view(kBlue).check_site(building_kind("house"), corner), reason);
        build({builder}, "house", corner);
        EXPECT_EQ(refusals(kBlue).back(), reason);
    }
    EXPECT_EQ(view(kBlue).check_site(building_kind("house"), {5, 5}), Refusal::None);
    EXPECT_EQ(stock(kBlue), kBuildersPurse);
}

TEST(Placement, NeedsDryLandThatHasBeenExplored) {
    TestMatch match{"terrain = '''\n....W...............\n....................\n'''\n"};
    const UnitId villager = match.spawn(kBlue, "villager", {1, 0});
    const BuildingKindId house = match.building_kind("house");
    EXPECT_EQ(match.view(kBlue).check_site(house, {3, 0}), Refusal::BadGround);
    EXPECT_EQ(match.view(kBlue).check_site(house, {17, 0}), Refusal::Unexplored);

    for (const Tile corner : {Tile{3, 0}, Tile{17, 0}}) {
        match.command({.type = CommandType::Build,
                       .units = {villager},
                       .point = corner_of(corner),
                       .building_kind = house});
    }
    match.run_ticks(1);
    EXPECT_THAT(match.refusals(kBlue), ElementsAre(Refusal::BadGround, Refusal::Unexplored));
}

TEST_F(Construction, WhatIsNotOnOfferIsRefusedWithItsReason) {
    build({builder}, "farm", {12, 12});
    build({builder}, "wonder", {12, 12});
    stock(kBlue) = {};
    build({builder}, "house", {12, 12});

    EXPECT_THAT(refusals(kBlue),
                ElementsAre(Refusal::NeedsBuilding, Refusal::NeedsAge, Refusal::NeedsResources));
    EXPECT_EQ(world.buildings.size(), 0U);
}

TEST_F(Construction, DeletingRefundsWhatIsNotBuiltYet) {
    const BuildingId plan = build({builder}, "barracks", {30, 30});
    command({.type = CommandType::Delete, .buildings = {plan}});
    run_ticks(1);
    EXPECT_EQ(stock(kBlue), kBuildersPurse);

    const BuildingId site = build({builder}, "barracks", {10, 10});
    ASSERT_TRUE(run_until([&] { return percent_of(world.buildings[site].progress) == 50; }, 60));
    command({.type = CommandType::Delete, .buildings = {site}});
    run_ticks(1);
    EXPECT_NEAR(tally(kBlue).spent[Wood], stats_of("barracks").cost[Wood] * 0.5, 2);
    EXPECT_TRUE(world.paths.passable({11, 11}, kBlue));
}

TEST_F(Construction, QueuedFoundationsAreRaisedInTurn) {
    const BuildingId first = build({builder}, "house", {30, 10});
    const BuildingId second = build({builder}, "house", {10, 12}, {}, true);

    ASSERT_TRUE(finish(first));
    EXPECT_FALSE(world.buildings[second].started());
    EXPECT_TRUE(finish(second));
}

TEST_F(Construction, BuildersOfACampGatherAndABuilderOfAFarmFarms) {
    deposit("tree", {14, 10});
    deposit("berries", {13, 14});
    ASSERT_TRUE(finish(build({builder}, "lumber_camp", {10, 10})));
    EXPECT_TRUE(run_until([&] { return tally(kBlue).gathered[Wood] > 0; }, 45));

    ASSERT_TRUE(finish(build({builder}, "mill", {10, 14})));
    EXPECT_TRUE(run_until([&] { return tally(kBlue).gathered[Food] > 0; }, 45));

    const BuildingId farm = build({builder}, "farm", {10, 16});
    ASSERT_TRUE(finish(farm));
    run_seconds(10);
    EXPECT_LT(world.buildings[farm].crop, stats_of("farm").yield);
}

TEST_F(Construction, ADraggedWallSkipsWhatIsInTheWayAndIsBuiltWhole) {
    deposit("stone", {12, 13});
    const UnitId helper = spawn(kBlue, "villager", {9, 15});
    build({builder, helper}, "palisade", {12, 8}, Tile{15, 19});

    EXPECT_EQ(world.buildings.size(), 11U);
    EXPECT_TRUE(run_until([&] { return count("palisade") == 11; }, 75));
}

TEST_F(Construction, AGateReplacesAWallAndLetsOnlyItsTeamThrough) {
    for (std::int32_t y = 0; y < 48; ++y) {
        place(kBlue, "palisade", {12, y});
    }
    EXPECT_FALSE(world.paths.connected({5, 5}, {20, 5}, kBlue));
    EXPECT_EQ(view(kBlue).check_site(building_kind("gate"), {12, 10}), Refusal::None);
    ASSERT_TRUE(finish(build({builder}, "gate", {12, 10})));

    EXPECT_TRUE(world.paths.connected({5, 5}, {20, 5}, kBlue));
    EXPECT_FALSE(world.paths.connected({5, 5}, {20, 5}, kRed));
    EXPECT_EQ(tally(kBlue).buildings_lost, 0);
}

TEST_F(Construction, RepairCostsItsShareOfThePrice) {
    const BuildingId barracks = place(kBlue, "barracks", {10, 10});
    const Stats& stats = stats_of("barracks");
    world.buildings[barracks].hp = stats.hit_points / 2;
    command({.type = CommandType::Repair, .units = {builder}, .target = barracks});

    ASSERT_TRUE(run_until([&] { return world.buildings[barracks].hp == stats.hit_points; }, 120));
    EXPECT_NEAR(tally(kBlue).spent[Wood],
                stats.cost[Wood] * world.rules->building.repair_cost_percent / 200.0, 1);
    EXPECT_NEAR(world.tick, stats.make_ticks * 50.0 / world.rules->building.repair_speed_percent,
                20);
}

TEST_F(Construction, RepairStopsWhenTheStockRunsOut) {
    const BuildingId barracks = place(kBlue, "barracks", {10, 10});
    world.buildings[barracks].hp = 1;
    stock(kBlue) = {{0, 3, 0, 0}};
    command({.type = CommandType::Repair, .units = {builder}, .target = barracks});
    run_seconds(30);

    EXPECT_EQ(stock(kBlue), Resources{});
    EXPECT_THAT(world.buildings[barracks].hp, testing::AllOf(testing::Gt(1), testing::Lt(100)));
    EXPECT_THAT(refusals(kBlue), ElementsAre(Refusal::NeedsResources));
}

} // namespace
} // namespace cohort::engine
