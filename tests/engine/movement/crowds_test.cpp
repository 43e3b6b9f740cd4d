#include "tests/engine/support/drill.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace cohort::engine {
namespace {

using enum CommandType;

class Crowds : public testing::TestWithParam<Variant> {};
INSTANTIATE_TEST_SUITE_P(, Crowds, testing::ValuesIn(all_variants()));

/// A cliff across the map at x = 24, open from y = 23 for `width` tiles, and at the far end.
DrillGround cliff_with_gap(std::int32_t width) {
    return {.cliffs = {{{24, 0}, {25, 23}}, {{24, 23 + width}, {25, 44}}}};
}

/// A pass from x = 18 to 30 that begins at y = 23.
DrillGround corridor(std::int32_t width) {
    return {.cliffs = {{{18, 0}, {30, 23}}, {{18, 23 + width}, {30, 48}}}};
}

auto around(Spot middle, double radius) {
    return [=](Spot spot) { return apart(spot, middle) <= radius; };
}

void expect_all_set_out_at_once(Drill& drill, const Squad& army, Spot goal, Spot first_mark) {
    drill.run(1);
    std::vector<Spot> before;
    for (const UnitId unit : army) {
        before.push_back(drill.at(unit));
    }
    drill.order(Move, army, goal);
    drill.tick();
    std::int32_t laggards = 0;
    for (std::size_t index = 0; index < army.size(); ++index) {
        const bool nearer =
            apart(drill.at(army[index]), first_mark) < apart(before[index], first_mark) - 0.005;
        laggards += nearer ? 0 : 1;
    }
    EXPECT_EQ(laggards, 0);
}

TEST_P(Crowds, TwoThousandStepForwardOnTheTickOfTheirOrder) {
    Drill drill{GetParam(), {.side = 200}};
    const Squad army = drill.squad(kBlue, "archer", 1000, {50, 100}) +
                       drill.squad(kBlue, "knight", 1000, {22, 100});
    expect_all_set_out_at_once(drill, army, {170, 110}, {170, 110});
}

TEST_P(Crowds, ATightBlockStepsTowardsTheGapOnTheTickOfItsOrder) {
    Drill drill{GetParam(), cliff_with_gap(2)};
    const Squad army = drill.squad(kBlue, "spearman", 400, {12, 16}, 0, 0.55);
    expect_all_set_out_at_once(drill, army, {38, 12}, {24, 24});
}

TEST_P(Crowds, SixtyPassATwoTileGapWithoutADetour) {
    for (const char* kind : {"knight", "spearman"}) {
        Drill drill{GetParam(), cliff_with_gap(2)};
        const Squad army = drill.squad(kBlue, kind, 60, {14, 24});
        drill.order(Move, army, {35, 24});

        EXPECT_TRUE(drill.run_until(
            [&] { return drill.count(army, [](Spot spot) { return spot.x > 25; }) == 60; }, 30))
            << kind;
        EXPECT_TRUE(drill.run_until_at_rest(army, 15)) << kind;
        EXPECT_EQ(drill.count(army, around({35, 24}, 7)), 60) << kind;
        for (const UnitId unit : army) {
            EXPECT_LT(drill.walked(unit), 33) << kind << ": the other way round is 45 tiles";
        }
    }
}

TEST_P(Crowds, RamsAndTheirEscortPassAGapOfOneTile) {
    Drill drill{GetParam(), cliff_with_gap(1)};
    const Squad army =
        drill.squad(kBlue, "ram", 12, {18, 20}, 0, 1) + drill.squad(kBlue, "archer", 30, {12, 26});
    drill.order(Move, army, {32, 18});

    EXPECT_TRUE(drill.run_until_at_rest(army, 70));
    EXPECT_EQ(drill.count(army, around({32, 18}, 7)), 42);
}

TEST_P(Crowds, TwoGroupsThatCrossAllArrive) {
    Drill drill{GetParam(), {}};
    const Squad eastwards = drill.squad(kBlue, "spearman", 40, {10, 24});
    const Squad southwards = drill.squad(kBlueAlly, "swordsman", 40, {24, 10});
    drill.order(Move, eastwards, {38, 24});
    drill.order(Move, southwards, {24, 38});

    EXPECT_TRUE(drill.run_until_at_rest(eastwards + southwards, 40));
    EXPECT_EQ(drill.count(eastwards, around({38, 24}, 4.5)), 40);
    EXPECT_EQ(drill.count(southwards, around({24, 38}, 4.5)), 40);
}

TEST_P(Crowds, TwoGroupsThatMeetInACorridorAllArrive) {
    for (const std::int32_t width : {1, 3, 2}) {
        Drill drill{GetParam(), corridor(width)};
        const Squad eastwards = drill.squad(kBlue, "spearman", 30, {10, 24});
        const Squad westwards = drill.squad(kBlue, "knight", 30, {40, 24});
        drill.order(Move, eastwards, {40, 24});
        drill.order(Move, westwards, {8, 24});

        EXPECT_TRUE(drill.run_until_at_rest(eastwards + westwards, 70)) << width;
        EXPECT_EQ(drill.count(eastwards, around({40, 24}, 5)), 30) << width;
        EXPECT_EQ(drill.count(westwards, around({8, 24}, 5)), 30) << width;
    }
}

TEST_P(Crowds, IdleFriendsGiveWayInACorridor) {
    Drill drill{GetParam(), corridor(1)};
    const Squad idlers = drill.squad(kBlueAlly, "swordsman", 16, {24, 23.5}, 2, 0.45);
    const UnitId rider = drill.unit(kBlue, "knight", {14, 23.5});
    drill.order(Move, {rider}, {34, 23.5});

    EXPECT_TRUE(drill.run_until_at_rest(idlers + Squad{rider}, 22));
    EXPECT_LT(apart(drill.at(rider), {34, 23.5}), 0.1);
    EXPECT_EQ(drill.count(idlers, around({24, 23.5}, 4)), 16) << "they step aside, not along";
}

TEST_P(Crowds, EnemiesInAGapNeitherMoveNorLetAnybodyThrough) {
    Drill drill{GetParam(), corridor(2)};
    const Squad guards = drill.squad(kRed, "knight", 6, {24, 24}, 3, 0.62);
    const Squad pushers = drill.squad(kBlue, "spearman", 30, {12, 24});
    drill.set_stance(guards, Stance::Passive);
    drill.set_stance(pushers, Stance::Passive);
    drill.run(3);
    const double settled =
        drill.walked(guards[0]) + drill.walked(guards[1]) + drill.walked(guards[2]);
    drill.order(Move, pushers, {40, 24});
    drill.run(60);

    EXPECT_EQ(drill.count(pushers, [](Spot spot) { return spot.x > 24; }), 0);
    EXPECT_EQ(drill.walked(guards[0]) + drill.walked(guards[1]) + drill.walked(guards[2]), settled);
    EXPECT_TRUE(drill.run_until_at_rest(pushers, 60)) << "they give up in the end";
}

TEST_P(Crowds, AWalkerGoesRoundALineOfEnemies) {
    Drill drill{GetParam(), {}};
    const Squad line = drill.squad(kRed, "spearman", 20, {24, 24}, 20, 0.45);
    const UnitId walker = drill.unit(kBlue, "swordsman", {18, 24});
    drill.set_stance(line, Stance::Passive);
    drill.set_stance({walker}, Stance::Passive);
    drill.order(Move, {walker}, {30, 24});

    EXPECT_TRUE(drill.run_until_at_rest({walker}, 25));
    EXPECT_LT(apart(drill.at(walker), {30, 24}), 0.1);
}

void expect_spread_out_and_still(Drill& drill, const Squad& army, Spot goal, double radius) {
    EXPECT_TRUE(drill.run_until_at_rest(army, 45));
    EXPECT_GT(drill.tightest(army), 0.8);
    EXPECT_EQ(drill.count(army, around(goal, radius)), std::ssize(army));
    const std::vector<Body> bodies = drill.world.motion.bodies;
    drill.run(3);
    EXPECT_TRUE(std::ranges::equal(bodies, drill.world.motion.bodies, {}, &Body::position,
                                   &Body::position));
}

TEST_P(Crowds, AGroupSpreadsOutAndComesToRest) {
    Drill drill{GetParam(), {}};
    const Squad army = drill.squad(kBlue, "spearman", 100, {10, 12});
    drill.order(Move, army, {32, 30});
    expect_spread_out_and_still(drill, army, {32, 30}, 7);
}

TEST_P(Crowds, UnitsSentOneByOneToTheSameSpotSpreadOutAndComeToRest) {
    Drill drill{GetParam(), {}};
    const Squad army =
        drill.squad(kBlue, "spearman", 60, {10, 12}) + drill.squad(kBlue, "knight", 20, {36, 8});
    for (const UnitId unit : army) {
        drill.order(Move, {unit}, {30, 30});
    }
    expect_spread_out_and_still(drill, army, {30, 30}, 4.5);
}

TEST_P(Crowds, AGroupSentIntoACornerSpreadsOutAndComesToRest) {
    Drill drill{GetParam(), {.cliffs = {{{40, 0}, {48, 48}}}}};
    const Squad army = drill.squad(kBlue, "knight", 60, {24, 16});
    drill.order(Move, army, {39.5, 0.5});
    expect_spread_out_and_still(drill, army, {39.5, 0.5}, 9);
}

TEST_P(Crowds, UnitsPutOnOneSpotPart) {
    Drill drill{GetParam(), {}};
    const Squad heap = drill.squad(kBlue, "villager", 25, {24, 24}, 0, 0);
    expect_spread_out_and_still(drill, heap, {24, 24}, 2.5);
}

TEST_P(Crowds, ACrushPushesNobodyThroughACliffOrBetweenDiagonalWalls) {
    DrillGround ground;
    for (std::int32_t along = 0; along < 48; ++along) {
        ground.cliffs.push_back(TileRect::square({along, along}, 1));
    }
    Drill drill{GetParam(), ground};
    const Squad army = drill.squad(kBlue, "knight", 100, {30, 14});
    for (const UnitId unit : army) {
        drill.order(Move, {unit}, {23.9, 24.1});
    }
    drill.run(12);
    drill.order(Move, army, {10, 36});

    EXPECT_TRUE(drill.run_until_at_rest(army, 30));
    EXPECT_EQ(drill.count(army, [](Spot spot) { return spot.x > spot.y; }), 100);
}

TEST_P(Crowds, TwentyVillagersOnOneTreeLineAllKeepWorking) {
    Drill drill{GetParam(), {.forests = {{{28, 20}, {34, 28}}}, .reveal = Reveal::Explored}};
    drill.building(kBlue, "lumber_camp", {23, 23});
    const Squad villagers = drill.squad(kBlue, "villager", 20, {19, 24});
    drill.order(Gather, villagers, Spot{28.5, 24.5});

    for (std::int32_t minute = 0; minute < 4; ++minute) {
        drill.events.clear();
        drill.run(60);
        for (const UnitId villager : villagers) {
            EXPECT_TRUE(std::ranges::any_of(drill.events,
                                            [&](const Event& event) {
                                                return event.type == EventType::Delivered &&
                                                       event.subject.unit == villager;
                                            }))
                << "villager " << villager.slot << " brought nothing in minute " << minute;
        }
    }
    const Stats& stats = drill.world.stats(drill.world.units[villagers[0]]);
    const std::int32_t without_walking =
        20 * 240 * stats.gather_per_1000_seconds[drill.world.rules->nature.forest.index] / 1000;
    EXPECT_GT(drill.world.players[kBlue].tally.gathered[Resource::Wood], without_walking * 6 / 10);
}

} // namespace
} // namespace cohort::engine
