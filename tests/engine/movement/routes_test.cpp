#include "engine/movement/obstacles.hpp"
#include "tests/engine/support/drill.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace cohort::engine {
namespace {

using enum CommandType;

class Routes : public testing::TestWithParam<Variant> {};
INSTANTIATE_TEST_SUITE_P(, Routes, testing::ValuesIn(all_variants()));

std::ptrdiff_t searches_so_far(const Drill& drill) {
    return std::ssize(drill.world.motion.routes);
}

double mean_x(const Drill& drill, const Squad& units) {
    double sum = 0;
    for (const UnitId unit : units) {
        sum += drill.at(unit).x;
    }
    return sum / static_cast<double>(units.size());
}

/// How far they are strung out along x.
double depth_of(const Drill& drill, const Squad& units) {
    const auto [rear, front] =
        std::ranges::minmax(units, {}, [&](UnitId unit) { return drill.at(unit).x; });
    return drill.at(front).x - drill.at(rear).x;
}

TEST_P(Routes, AUnitWalksStraightAtAnyAngle) {
    Drill drill{GetParam(), {}};
    const UnitId unit = drill.unit(kBlue, "swordsman", {5, 5});
    const double straight = apart(drill.at(unit), {40, 18});
    drill.order(Move, {unit}, {40, 18});

    EXPECT_TRUE(drill.run_until_at_rest({unit}, straight + 1));
    EXPECT_NEAR(drill.walked(unit), straight, 0.2);
    EXPECT_LT(apart(drill.at(unit), {40, 18}), 0.05);
}

TEST_P(Routes, AGroupSharesItsRoute) {
    Drill drill{GetParam(), {.cliffs = {{{22, 6}, {26, 48}}}}};
    const Squad army = drill.squad(kBlue, "spearman", 100, {10, 30});
    drill.order(Move, army, {38, 30});
    drill.tick();

    EXPECT_LE(searches_so_far(drill), 5);
    EXPECT_TRUE(drill.run_until_at_rest(army, 85));
    EXPECT_EQ(drill.count(army, [](Spot spot) { return apart(spot, {38, 30}) < 7; }), 100);
}

TEST_P(Routes, AGroupThreadsAMazeWithMoreBendsThanARouteHolds) {
    DrillGround ground;
    for (std::int32_t wall = 0; wall < 16; ++wall) {
        ground.cliffs.push_back(
            {{8 + 2 * wall, wall % 2 == 0 ? 0 : 22}, {9 + 2 * wall, wall % 2 == 0 ? 26 : 48}});
    }
    Drill drill{GetParam(), ground};
    const Squad riders = drill.squad(kBlue, "scout", 9, {4, 24});
    drill.order(Move, riders, {44, 24});

    EXPECT_TRUE(drill.run_until_at_rest(riders, 85));
    EXPECT_EQ(drill.count(riders, [](Spot spot) { return apart(spot, {44, 24}) < 3; }), 9);
}

TEST_P(Routes, AGroupGetsThroughScatteredTrees) {
    DrillGround ground;
    Random random{GetParam().seed};
    for (std::int32_t tree = 0; tree < 150; ++tree) {
        const std::int32_t x = random.between(14, 34);
        ground.forests.push_back(TileRect::square({x, random.below(48)}, 1));
    }
    Drill drill{GetParam(), ground};
    const Squad army =
        drill.squad(kBlue, "knight", 20, {8, 14}) + drill.squad(kBlue, "archer", 30, {8, 20});
    drill.order(Move, army, {41, 30});

    EXPECT_TRUE(drill.run_until_at_rest(army, 60));
    EXPECT_EQ(drill.count(army, [](Spot spot) { return apart(spot, {41, 30}) < 6.5; }), 50);
}

TEST_P(Routes, AnUnreachableGoalEndsAtTheNearestSpot) {
    const DrillGround island{.cliffs = {{{26, 10}, {27, 40}},
                                        {{44, 10}, {45, 40}},
                                        {{26, 10}, {45, 11}},
                                        {{26, 39}, {45, 40}}}};
    for (const CommandType type : {AttackMove, Move}) {
        Drill drill{GetParam(), island};
        const UnitId loner = drill.unit(kBlue, "scout", {8, 6});
        const Squad army = drill.squad(kBlue, "spearman", 40, {8, 24});
        drill.order(type, {loner}, {35.5, 12.5});
        drill.order(type, army, {31.5, 24.5});

        EXPECT_TRUE(drill.run_until_at_rest(army + Squad{loner}, 35));
        EXPECT_LT(apart(drill.at(loner), {35.5, 9.5}), 0.5);
        EXPECT_EQ(drill.count(army, [](Spot spot) { return apart(spot, {25.5, 24.5}) < 5.5; }), 40);
        EXPECT_GT(drill.tightest(army), 0.8);
        const Tick last_search =
            std::ranges::max(drill.world.motion.routes.empty() ? std::vector<SharedRoute>(1)
                                                               : drill.world.motion.routes,
                             {}, &SharedRoute::found_at)
                .found_at;
        drill.run(5);
        for (const SharedRoute& route : drill.world.motion.routes) {
            EXPECT_LE(route.found_at, last_search) << "nobody keeps searching";
        }
    }
}

TEST_P(Routes, AWallAcrossTheRouteChangesItAtOnce) {
    Drill drill{GetParam(), {}};
    const UnitId unit = drill.unit(kBlue, "swordsman", {5, 24});
    drill.order(Move, {unit}, {40, 24});
    drill.run(3);
    drill.buildings(kBlue, "wall", {{24, 0}, {25, 36}});
    drill.run(0.2);
    const Spot before = drill.at(unit);
    drill.run(1);

    EXPECT_GT(drill.at(unit).y - before.y, 0.5) << "it makes for the end of the wall";
    EXPECT_TRUE(drill.run_until_at_rest({unit}, 45));
    EXPECT_LT(apart(drill.at(unit), {40, 24}), 0.1);
}

TEST_P(Routes, AFelledTreeOpensAShortcutAtOnce) {
    Drill drill{GetParam(), {.forests = {{{24, 0}, {25, 44}}}}};
    const UnitId unit = drill.unit(kBlue, "swordsman", {14, 10});
    drill.order(Move, {unit}, {34, 10});
    drill.run(2);
    set_deposit(drill.world, drill.on_map(TileRect::square({24, 6}, 1)).low, {}, 0);
    drill.run(0.2);
    const Spot before = drill.at(unit);
    drill.run(1);

    EXPECT_LT(drill.at(unit).y, before.y - 0.3);
    EXPECT_TRUE(drill.run_until_at_rest({unit}, 22));
    EXPECT_LT(apart(drill.at(unit), {34, 10}), 0.1);
}

TEST_P(Routes, AGateLetsOnlyItsTeamThrough) {
    Drill drill{GetParam(), {.cliffs = {{{24, 0}, {25, 24}}, {{24, 25}, {25, 48}}}}};
    drill.building(kBlue, "gate", {24, 24});
    const UnitId ally = drill.unit(kBlueAlly, "villager", {18, 20});
    const UnitId enemy = drill.unit(kRed, "villager", {18, 28});
    drill.order(Move, {ally}, {30, 20});
    drill.order(Move, {enemy}, {30, 28});

    EXPECT_TRUE(drill.run_until_at_rest({ally, enemy}, 20));
    EXPECT_GT(drill.at(ally).x, 29);
    EXPECT_LT(drill.at(enemy).x, 24);
}

TEST_P(Routes, UnitsOnANewFoundationStepOff) {
    Drill drill{GetParam(), {.reveal = Reveal::Explored}};
    drill.world.players[kBlue].stock[Resource::Wood] = 1000;
    const Squad idlers = drill.squad(kBlue, "spearman", 9, {21.5, 21.5});
    const UnitId builder = drill.unit(kBlue, "villager", {21, 21});
    const TileRect site = drill.on_map(TileRect::square({20, 20}, 3));
    Command& build = drill.order(Build, {builder});
    build.building_kind = drill.world.rules->buildings.find("barracks");
    build.point = centre_of(site.low);
    drill.run(5);

    ASSERT_NE(drill.world.building_at(site.low), nullptr);
    EXPECT_TRUE(drill.world.building_at(site.low)->started());
    for (const UnitId unit : idlers) {
        EXPECT_GT(drill.walked(unit), 0.4) << "it walked, and was not lifted";
        EXPECT_LT(drill.walked(unit), 3.5);
    }
    EXPECT_TRUE(drill.run_until([&] { return drill.world.building_at(site.low)->finished(); }, 90));
}

TEST_P(Routes, AGroupKeepsALineWithMeleeAheadOfRanged) {
    Drill drill{GetParam(), {.side = 64}};
    const Squad archers = drill.squad(kBlue, "archer", 12, {11, 31});
    const Squad spearmen = drill.squad(kBlue, "spearman", 12, {7, 33});
    const Squad knights = drill.squad(kBlue, "knight", 6, {4, 30});
    drill.order(Move, archers + spearmen + knights, {56, 32});
    drill.run(22);

    for (std::int32_t look = 0; look < 3; ++look) {
        EXPECT_GT(mean_x(drill, knights), mean_x(drill, spearmen) + 0.5);
        EXPECT_GT(mean_x(drill, spearmen), mean_x(drill, archers) + 0.8);
        EXPECT_LT(depth_of(drill, knights), 0.7);
        EXPECT_LT(depth_of(drill, archers + spearmen + knights), 4);
        drill.run(10);
    }
    EXPECT_TRUE(drill.run_until_at_rest(archers + spearmen + knights, 8));
    const double rear_of_melee = mean_x(drill, spearmen) - 0.6;
    EXPECT_EQ(drill.count(archers, [&](Spot spot) { return spot.x < rear_of_melee; }), 12);
}

TEST_P(Routes, ADraggedLineIsMannedFromEndToEnd) {
    Drill drill{GetParam(), {}};
    const Squad spearmen = drill.squad(kBlue, "spearman", 11, {10, 20});
    const Squad archers = drill.squad(kBlue, "archer", 6, {14, 26});
    drill.order(Move, spearmen + archers, {30, 14}).line_end = drill.on_map(Spot{30, 34});

    EXPECT_TRUE(drill.run_until_at_rest(spearmen + archers, 35));
    for (std::int32_t post = 0; post <= 10; ++post) {
        EXPECT_EQ(drill.count(spearmen,
                              [&](Spot spot) { return apart(spot, {30, 14.0 + 2 * post}) < 0.4; }),
                  1);
    }
    EXPECT_EQ(drill.count(archers, [](Spot spot) { return spot.x > 28.8 && spot.x < 29.7; }), 6);
}

TEST_P(Routes, GivenSeparateOrdersAFastUnitOvertakesASlowOne) {
    Drill drill{GetParam(), {.cliffs = {{{0, 22}, {48, 23}}, {{0, 25}, {48, 26}}}}};
    const UnitId ram = drill.unit(kBlue, "ram", {8, 24});
    const UnitId scout = drill.unit(kBlue, "scout", {4, 24});
    drill.order(Move, {ram}, {44, 24});
    drill.order(Move, {scout}, {44, 24});
    const double speed =
        drill.world.stats(drill.world.units[scout]).speed_per_tick.as<double>() * kTicksPerSecond;

    EXPECT_TRUE(drill.run_until_at_rest({scout}, 40 / speed + 1.5));
    EXPECT_GT(drill.at(scout).x, drill.at(ram).x + 10);
}

TEST_P(Routes, QueuedMovesAreWalkedInTurnAndStopEndsThem) {
    Drill drill{GetParam(), {}};
    const UnitId unit = drill.unit(kBlue, "swordsman", {10, 10});
    drill.order(Move, {unit}, {20, 10});
    drill.order(Move, {unit}, {20, 20}).queued = true;
    drill.order(Move, {unit}, {10, 20}).queued = true;
    drill.run(15);
    drill.order(Stop, {unit});
    drill.run(5);

    EXPECT_LT(apart(drill.at(unit), {20, 15}), 0.6);
}

} // namespace
} // namespace cohort::engine
