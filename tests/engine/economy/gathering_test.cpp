#include "tests/engine/support/test_match.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace cohort::engine {
namespace {

using enum Resource;
using testing::ElementsAre;

/// A town centre on tiles 10 to 13, and one villager east of it.
struct Gathering : testing::Test, TestMatch {
    Gathering() : TestMatch{48, 48, [](MatchSetup& setup) { setup.reveal = Reveal::Explored; }} {}

    void gather(std::vector<UnitId> units, Tile tile, Target target = {}) {
        command({.type = CommandType::Gather,
                 .units = std::move(units),
                 .point = centre_of(tile),
                 .target = target});
    }
    [[nodiscard]] std::int32_t gathered(Resource resource) const {
        return tally(kBlue).gathered[resource];
    }
    [[nodiscard]] bool idle(UnitId unit) const { return view(kBlue).find(unit)->idle; }

    BuildingId centre = place(kBlue, "town_centre", {10, 10});
    UnitId villager = spawn(kBlue, "villager", {15, 11});
};

TEST_F(Gathering, EachKindOfDepositEndsUpInTheStock) {
    const Resources before = stock(kBlue);
    for (const char* kind : {"berries", "tree", "gold", "stone"}) {
        deposit(kind, {17, 11}, 14);
        gather({villager}, {17, 11});
        ASSERT_TRUE(run_until([&] { return idle(villager); }, 90)) << kind;
    }

    Resources expected = before;
    expected += Resources{{14, 14, 14, 14}};
    EXPECT_EQ(stock(kBlue), expected);
    EXPECT_TRUE(world.paths.passable({17, 11}, kBlue));
}

TEST_F(Gathering, ALoadTakesAsLongAsTheRulesSay) {
    deposit("tree", {16, 11});
    gather({villager}, {16, 11});
    const Stats& stats = world.stats(world.units[villager]);
    const Tick expected = stats.carry * 1000 * kTicksPerSecond /
                          stats.gather_per_1000_seconds[world.rules->nature.forest.index];

    ASSERT_TRUE(run_until([&] { return world.units[villager].load.amount == stats.carry; }, 60));
    EXPECT_NEAR(world.tick, expected, kTicksPerSecond);
    EXPECT_EQ(gathered(Wood), 0);
}

TEST_F(Gathering, GoesOnToTheNextTreeButNotToGold) {
    deposit("tree", {17, 11}, 4);
    deposit("gold", {17, 12});
    deposit("tree", {19, 15}, 4);
    gather({villager}, {17, 11});

    ASSERT_TRUE(run_until([&] { return idle(villager); }, 60));
    EXPECT_EQ(tally(kBlue).gathered, (Resources{{0, 8, 0, 0}}));
}

TEST_F(Gathering, ATreeDeepInTheWoodMeansOneAtItsEdge) {
    TileRect::square({18, 8}, 7).each([&](Tile tile) { deposit("tree", tile); });
    gather({villager}, {21, 11});

    EXPECT_TRUE(run_until([&] { return gathered(Wood) > 0; }, 40));
}

TEST_F(Gathering, TwentyOnOneTreeLineAllKeepWorking) {
    TileRect{{30, 14}, {34, 34}}.each([&](Tile tile) { deposit("tree", tile); });
    place(kBlue, "lumber_camp", {26, 23});
    const std::vector<UnitId> crew = spawn(kBlue, "villager", {22, 24}, 20);
    gather(crew, {30, 24});
    run_seconds(600);

    for (const UnitId worker : crew) {
        const auto trips = std::ranges::count_if(events, [&](const Event& event) {
            return event.type == EventType::Delivered && event.subject == Target{worker};
        });
        EXPECT_GE(trips, 13) << "slot " << worker.slot;
    }
}

TEST_F(Gathering, ACrowdTooBigToPlaceInOneTickStillSetsOutAtOnceAndSpreads) {
    TileRect{{40, 14}, {41, 34}}.each([&](Tile tile) { deposit("tree", tile); });
    const std::vector<UnitId> crowd = spawn(kBlue, "villager", {24, 24}, 100);
    gather(crowd, {40, 24});
    run_ticks(1);
    EXPECT_TRUE(
        std::ranges::all_of(crowd, [&](UnitId unit) { return world.motion[unit].under_way(); }));

    run_seconds(1);
    EXPECT_LT(
        std::ranges::count(crowd, Tile{40, 24},
                           [&](UnitId unit) { return tile_of(world.units[unit].order.point); }),
        20);
}

TEST_F(Gathering, TheNearestDropOffThatTakesTheLoadIsUsed) {
    deposit("gold", {40, 40});
    place(kBlue, "lumber_camp", {38, 37});
    const BuildingId camp = place(kBlue, "mining_camp", {34, 40});
    const UnitId miner = spawn(kBlue, "villager", {39, 40});
    gather({miner}, {40, 40});

    ASSERT_TRUE(run_until([&] { return gathered(Gold) > 0; }, 40));
    EXPECT_LE(distance_squared(world.buildings[camp].area, world.position(miner)),
              squared(kOneTile));
}

TEST_F(Gathering, WithNoDropOffItWaitsAndSaysSoUntilOneIsBuilt) {
    deposit("tree", {17, 11});
    command({.type = CommandType::Delete, .buildings = {centre}});
    gather({villager}, {17, 11});
    run_seconds(40);
    EXPECT_TRUE(idle(villager));
    EXPECT_THAT(refusals(kBlue), ElementsAre(Refusal::NoDropOff));

    place(kBlue, "lumber_camp", {12, 11});
    EXPECT_TRUE(run_until([&] { return gathered(Wood) >= 20; }, 45));
}

TEST_F(Gathering, ALoadIsBroughtHomeOnRequestAndWorkGoesOn) {
    deposit("tree", {17, 11});
    gather({villager}, {17, 11});
    ASSERT_TRUE(run_until([&] { return world.units[villager].load.amount == 3; }, 20));
    command({.type = CommandType::Deliver, .units = {villager}, .target = centre});

    ASSERT_TRUE(run_until([&] { return gathered(Wood) == 3; }, 10));
    EXPECT_TRUE(run_until([&] { return world.units[villager].load.amount > 0; }, 10));
}

TEST_F(Gathering, HuntersKillButcherAndTakeTheNextOfTheHerd) {
    const std::vector<UnitId> herd = spawn(kNature, "deer", {18, 12}, 2);
    const std::vector<UnitId> hunters = spawn(kBlue, "villager", {15, 14}, 4);
    const std::int32_t meat = 2 * world.stats(world.units[herd[0]]).yield;
    gather(hunters, {18, 12}, herd[0]);
    run_seconds(400);

    EXPECT_TRUE(units_of(kNature).empty());
    EXPECT_GT(gathered(Food), meat * 3 / 4);
    EXPECT_LT(gathered(Food), meat) << "some of it rots";
}

TEST_F(Gathering, ACarcassLeftAloneRotsAway) {
    deposit("carcass", {20, 20}, 4);
    run_seconds(10);
    EXPECT_TRUE(world.terrain.deposits[Tile(20, 20)]);
    run_seconds(120);
    EXPECT_FALSE(world.terrain.deposits[Tile(20, 20)]);
}

TEST_F(Gathering, AFarmReseedsItselfForItsPrice) {
    const BuildingId farm = place(kBlue, "farm", {14, 10});
    const Resources price = world.stats(world.buildings[farm]).cost;
    world.buildings[farm].crop = 5;
    stock(kBlue) = price;
    gather({villager}, {}, farm);

    ASSERT_TRUE(run_until([&] { return gathered(Food) >= 10; }, 45));
    EXPECT_EQ(tally(kBlue).spent, price);
    EXPECT_EQ(world.buildings[farm].crop, world.stats(world.buildings[farm]).yield - 5);
}

TEST_F(Gathering, AFarmerWithoutSeedWaitsForIt) {
    const BuildingId farm = place(kBlue, "farm", {14, 10});
    world.buildings[farm].crop = 2;
    stock(kBlue) = {};
    gather({villager}, {}, farm);
    run_seconds(30);
    EXPECT_TRUE(idle(villager));
    EXPECT_EQ(gathered(Food), 2);
    EXPECT_THAT(refusals(kBlue), ElementsAre(Refusal::NeedsResources));

    stock(kBlue)[Wood] = 500;
    EXPECT_TRUE(run_until([&] { return gathered(Food) > 2; }, 45));
}

TEST_F(Gathering, TwoSentToOneFarmTakeOneEach) {
    const BuildingId first = place(kBlue, "farm", {14, 10});
    const BuildingId second = place(kBlue, "farm", {14, 13});
    const UnitId other = spawn(kBlue, "villager", {18, 11});
    gather({villager, other}, {}, first);
    run_seconds(10);

    EXPECT_EQ(view(kBlue).find(first)->farmer, villager);
    EXPECT_EQ(view(kBlue).find(second)->farmer, other);
}

TEST_F(Gathering, AnOrderQueuedBehindGatheringFollowsTheFirstLoad) {
    deposit("tree", {17, 11});
    gather({villager}, {17, 11});
    command({.type = CommandType::Move,
             .units = {villager},
             .point = centre_of(Tile{20, 20}),
             .queued = true});

    ASSERT_TRUE(run_until([&] { return idle(villager); }, 60));
    EXPECT_EQ(gathered(Wood), world.stats(world.units[villager]).carry);
    EXPECT_EQ(tile_of(world.position(villager)), (Tile{20, 20}));
}

TEST(Handicap, ScalesWhatASeatGathers) {
    TestMatch match{30, 30, [](MatchSetup& setup) {
                        setup.seats[1].handicap_percent = 200;
                        setup.treaty_ticks = 9'999;
                    }};
    std::vector<UnitId> cutters;
    for (const Seat seat : {kBlue, kRed}) {
        match.deposit("tree", {6, 10 * seat.number});
        cutters.push_back(match.spawn(seat, "villager", {5, 10 * seat.number}));
        match.command({.type = CommandType::Gather,
                       .units = {cutters.back()},
                       .point = centre_of(Tile{6, 10 * seat.number})});
    }

    ASSERT_TRUE(
        match.run_until([&] { return match.world.units[cutters[0]].load.amount == 4; }, 20));
    EXPECT_EQ(match.world.units[cutters[1]].load.amount, 8);
}

} // namespace
} // namespace cohort::engine
