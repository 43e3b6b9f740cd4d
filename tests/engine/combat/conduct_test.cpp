#include "tests/engine/support/drill.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace cohort::engine {
namespace {

using enum CommandType;

class Conduct : public testing::TestWithParam<Variant> {};
INSTANTIATE_TEST_SUITE_P(, Conduct, testing::ValuesIn(all_variants()));

/// An enemy that stands by and does nothing.
UnitId dummy(Drill& drill, std::string_view kind, Spot at) {
    const UnitId unit = drill.unit(kRed, kind, at);
    drill.set_stance({unit}, Stance::Passive);
    return unit;
}

bool unhurt(const Drill& drill, UnitId unit) {
    return drill.hp(unit) ==
           drill.world.stats(drill.world.motion[unit].owner)[drill.world.motion[unit].kind]
               .hit_points;
}

TEST_P(Conduct, AnIdleSoldierAttacksWhatItSeesButNotFriendsOrAnimals) {
    Drill drill{GetParam(), {}};
    drill.unit(kBlue, "swordsman", {20, 24});
    const UnitId ally = drill.unit(kBlueAlly, "villager", {19, 24});
    const UnitId deer = drill.unit(kNature, "deer", {20, 22});
    const UnitId near = dummy(drill, "villager", {24, 24});
    const UnitId far = dummy(drill, "villager", {34, 24});
    drill.run(25);

    EXPECT_EQ(drill.hp(near), 0);
    EXPECT_TRUE(unhurt(drill, ally) && unhurt(drill, deer) && unhurt(drill, far));
}

TEST_P(Conduct, FightersComeBeforeWorkersAndUnitsBeforeBuildings) {
    Drill drill{GetParam(), {}};
    drill.unit(kBlue, "archer", {20, 24});
    const BuildingId house = drill.building(kRed, "house", {17, 23});
    const std::int32_t house_hp = drill.hp(house);
    const UnitId ram = dummy(drill, "ram", {20, 21.5});
    const UnitId villager = dummy(drill, "villager", {23, 24});
    const UnitId spearman = dummy(drill, "spearman", {20, 28});

    EXPECT_TRUE(drill.run_until([&] { return drill.hp(spearman) == 0; }, 25));
    EXPECT_TRUE(unhurt(drill, villager) && unhurt(drill, ram));
    EXPECT_TRUE(drill.run_until([&] { return drill.hp(villager) == 0; }, 25));
    EXPECT_EQ(drill.hp(house), house_hp);
}

TEST_P(Conduct, AMoveIgnoresEnemiesAndAnAttackMoveFightsThenGoesOn) {
    for (const CommandType type : {Move, AttackMove}) {
        Drill drill{GetParam(), {}};
        const UnitId knight = drill.unit(kBlue, "knight", {8, 24});
        const UnitId villager = dummy(drill, "villager", {22, 27});
        drill.order(type, {knight}, {40, 24});

        EXPECT_TRUE(drill.run_until_at_rest({knight}, 35));
        EXPECT_EQ(drill.hp(villager) == 0, type == AttackMove);
        EXPECT_LT(apart(drill.at(knight), {40, 24}), 0.1);
    }
}

TEST_P(Conduct, APatrolGoesToAndFroAndFightsOnTheWay) {
    Drill drill{GetParam(), {}};
    const Squad guards = drill.squad(kBlue, "knight", 4, {10, 24});
    const UnitId intruder = dummy(drill, "villager", {22, 28});
    drill.order(Patrol, guards, {30, 24});

    for (const double end : {30, 10, 30, 10}) {
        EXPECT_TRUE(drill.run_until(
            [&] {
                return drill.count(guards, [&](Spot spot) { return std::abs(spot.x - end) < 4; }) ==
                       4;
            },
            25));
    }
    EXPECT_EQ(drill.hp(intruder), 0);
}

TEST_P(Conduct, EachStanceChasesAsFarAsItSays) {
    const auto chase = [](Stance stance) {
        Drill drill{GetParam(), {}};
        const UnitId guard = drill.unit(kBlue, "spearman", {10, 24});
        const UnitId bait = dummy(drill, "swordsman", {14, 24});
        drill.set_stance({guard}, stance);
        drill.order(Move, {bait}, {44, 24});
        drill.run(20);
        return std::pair{drill.walked(guard), drill.at(guard).x - 10};
    };
    EXPECT_GT(chase(Stance::Aggressive).second, 15);
    EXPECT_GT(chase(Stance::Defensive).first, 1);
    EXPECT_LT(chase(Stance::Defensive).second, 0.2);
    EXPECT_EQ(chase(Stance::StandGround).first, 0);
    EXPECT_EQ(chase(Stance::Passive).first, 0);
}

TEST_P(Conduct, StandingGroundShootsAndHoldingFireWaitsForAnOrder) {
    Drill drill{GetParam(), {}};
    const UnitId archer = drill.unit(kBlue, "archer", {20, 24});
    const UnitId enemy = dummy(drill, "knight", {24, 24});
    drill.set_stance({archer}, Stance::Passive);
    drill.run(5);
    EXPECT_EQ(drill.happened(EventType::Shot), 0);

    drill.order(Attack, {archer}, enemy);
    drill.run(1);
    EXPECT_EQ(drill.happened(EventType::Shot), 1);

    drill.order(Stop, {archer});
    drill.set_stance({archer}, Stance::StandGround);
    drill.run(2);
    EXPECT_EQ(drill.happened(EventType::Shot), 2);
}

TEST_P(Conduct, AFasterUnitRunsDownOneThatFlees) {
    Drill drill{GetParam(), {.side = 64}};
    const UnitId knight = drill.unit(kBlue, "knight", {5, 24});
    const UnitId villager = dummy(drill, "villager", {9, 24});
    drill.order(Move, {villager}, {60, 30});
    drill.run(0.3);
    drill.order(Attack, {knight}, villager);

    EXPECT_TRUE(drill.run_until([&] { return drill.hp(villager) == 0; }, 18));
}

TEST_P(Conduct, RepeatingAnAttackOrderNeitherSpoilsNorHastensBlows) {
    const auto blows = [](bool nagging) {
        Drill drill{GetParam(), {}};
        const UnitId swordsman = drill.unit(kBlue, "swordsman", {20, 24});
        const UnitId ram = dummy(drill, "ram", {21, 24});
        for (std::int32_t click = 0; click < 50; ++click) {
            if (nagging || click == 0) {
                drill.order(Attack, {swordsman}, ram);
            }
            drill.run(0.2);
        }
        return drill.happened(EventType::Struck);
    };
    EXPECT_EQ(blows(false), 5);
    EXPECT_EQ(blows(true), 5);
}

TEST_P(Conduct, SoldiersShotAtFromTheFogSeeTheShooterAndGoForItTogether) {
    Drill drill{GetParam(), {}};
    const Squad camp = drill.squad(kBlue, "knight", 3, {20, 24}, 1, 1);
    dummy(drill, "scout", {20, 32});
    const UnitId catapult = drill.unit(kRed, "catapult", {28.6, 24});
    drill.run(0.5);
    EXPECT_FALSE(drill.world.motion[catapult].seen_by.contains(kBlue));

    EXPECT_TRUE(drill.run_until([&] { return drill.hp(catapult) == 0; }, 18));
    EXPECT_EQ(drill.count(camp, [](Spot spot) { return spot.x > 24; }), 3);
}

TEST_P(Conduct, ACampTurnsOutTogetherWhenOneOfItSeesAnEnemy) {
    Drill drill{GetParam(), {}};
    const Squad camp = drill.squad(kBlue, "spearman", 4, {18.5, 24}, 1, 1);
    dummy(drill, "ram", {25.5, 24});
    drill.run(2);

    EXPECT_GT(drill.walked(camp[0]), 0.5) << "the furthest, who cannot see it himself";
}

TEST_P(Conduct, WoodcuttersBeatOffARaiderAndGoBackToWork) {
    Drill drill{GetParam(), {.forests = {{{28, 20}, {30, 28}}}, .reveal = Reveal::Explored}};
    drill.building(kBlue, "lumber_camp", {24, 23});
    const UnitId villager = drill.unit(kBlue, "villager", {27, 24});
    drill.order(Gather, {villager}, Spot{28.5, 24.5});
    drill.run(3);
    const UnitId raider = drill.unit(kRed, "scout", {27, 28});
    drill.world.units[raider].hp = 5;

    EXPECT_TRUE(drill.run_until([&] { return drill.hp(raider) == 0; }, 10));
    EXPECT_TRUE(drill.run_until([&] { return drill.happened(EventType::Delivered) > 0; }, 30));
}

TEST_P(Conduct, ADeerRunsAndABoarFightsBackThenGoesHome) {
    Drill drill{GetParam(), {}};
    const UnitId hunter = drill.unit(kBlue, "villager", {10, 10});
    const UnitId deer = drill.unit(kNature, "deer", {12, 10});
    drill.world.units[deer].hp = 10;
    const UnitId rider = drill.unit(kBlue, "scout", {20, 30});
    const UnitId boar = drill.unit(kNature, "boar", {22, 30});
    drill.run(1);
    EXPECT_EQ(drill.happened(EventType::Struck), 0);
    drill.order(Gather, {hunter}, deer);
    drill.order(Attack, {rider}, boar);
    drill.run(4);
    EXPECT_FALSE(unhurt(drill, rider));
    drill.order(Move, {rider}, {44, 44});
    drill.run(30);

    EXPECT_EQ(drill.hp(deer), 0);
    EXPECT_GT(drill.walked(deer), 1.5);
    EXPECT_GT(drill.walked(boar), 2);
    EXPECT_LT(apart(drill.at(boar), {22, 30}), 0.3);
}

TEST_P(Conduct, NobodyIsHurtUntilTheTreatyEnds) {
    Drill drill{GetParam(), {.treaty_ticks = 10 * kTicksPerSecond}};
    const UnitId blue = drill.unit(kBlue, "archer", {20, 24});
    const UnitId red = drill.unit(kRed, "swordsman", {22, 24});
    drill.building(kRed, "tower", {20, 21});
    drill.run(1);
    drill.order(Attack, {blue}, red);
    drill.run(8.9);
    EXPECT_EQ(drill.happened(EventType::Shot) + drill.happened(EventType::Struck), 0);

    drill.run(5);
    EXPECT_FALSE(unhurt(drill, blue));
}

TEST_P(Conduct, AHealerTendsTheWoundedAtItsRate) {
    Drill drill{GetParam(), {}};
    const UnitId healer = drill.unit(kBlue, "healer", {20, 24});
    const UnitId knight = drill.unit(kBlueAlly, "knight", {23, 24});
    const UnitId enemy = dummy(drill, "villager", {20, 27});
    drill.set_stance({knight}, Stance::Passive);
    drill.world.units[knight].hp = 10;
    drill.world.units[enemy].hp = 10;
    drill.run(20);

    const double expected = drill.world.stats(drill.world.units[healer]).heal_per_minute / 3.0;
    EXPECT_NEAR(drill.hp(knight), 10 + expected, 4);
    drill.run(30);
    EXPECT_TRUE(unhurt(drill, knight));
    EXPECT_EQ(drill.hp(enemy), 10);
}

} // namespace
} // namespace cohort::engine
