#include "engine/combat/building_attacks.hpp"
#include "engine/save/snapshot.hpp"
#include "tests/engine/support/drill.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace cohort::engine {
namespace {

using enum CommandType;

class Weapons : public testing::TestWithParam<Variant> {};
INSTANTIATE_TEST_SUITE_P(, Weapons, testing::ValuesIn(all_variants()));

constexpr std::int32_t kTough = 30'000;

UnitId butt(Drill& drill, Seat seat, std::string_view kind, Spot at) {
    const UnitId unit = drill.unit(seat, kind, at);
    drill.world.units[unit].hp = kTough;
    drill.set_stance({unit}, Stance::Passive);
    return unit;
}

double share_that_hit(const Drill& drill) {
    const auto hits = std::ranges::count_if(drill.events, [](const Event& event) {
        return event.type == EventType::Landed && event.amount > 0;
    });
    return static_cast<double>(hits) / drill.happened(EventType::Landed);
}

TEST_P(Weapons, ABlowTakesAttackLessArmourInEachClass) {
    const auto first_blow = [](std::string_view attacker, std::string_view victim) {
        Drill drill{GetParam(), {}};
        drill.unit(kBlue, attacker, {20, 24});
        const UnitId target = butt(drill, kRed, victim, {21, 24});
        EXPECT_TRUE(drill.run_until([&] { return drill.hp(target) < kTough; }, 15));
        return kTough - drill.hp(target);
    };
    EXPECT_EQ(first_blow("spearman", "villager"), 4);
    EXPECT_EQ(first_blow("spearman", "knight"), 4 - 2 + 14);
    EXPECT_EQ(first_blow("archer", "ram"), 1);
}

TEST_P(Weapons, AnArrowHurtsWhenItLandsEvenIfTheArcherIsDead) {
    Drill drill{GetParam(), {}};
    const UnitId archer = drill.unit(kBlue, "archer", {20, 24});
    const UnitId target = butt(drill, kRed, "ram", {25, 24});
    ASSERT_TRUE(drill.run_until([&] { return !drill.world.combat.projectiles.empty(); }, 3));
    drill.world.combat.projectiles[0].to = drill.world.position(target);
    drill.order(Delete, {archer});
    drill.run(0.3);
    EXPECT_EQ(drill.hp(target), kTough);

    drill.run(0.5);
    EXPECT_LT(drill.hp(target), kTough);
}

TEST_P(Weapons, ArrowsMissARiderWhoCrossesTheirLine) {
    const auto accuracy = [](bool riding) {
        Drill drill{GetParam(), {}};
        drill.set_stance(drill.squad(kBlue, "archer", 8, {20, 24}), Stance::StandGround);
        const UnitId rider = butt(drill, kRed, "scout", {24, 22});
        for (std::int32_t lap = 0; riding && lap < 20; ++lap) {
            drill.order(Move, {rider}, {24, lap % 2 == 0 ? 27.0 : 21.0}).queued = true;
        }
        drill.run(40);
        return share_that_hit(drill);
    };
    EXPECT_GT(accuracy(false), 0.75);
    EXPECT_LT(accuracy(true), 0.35);
}

TEST_P(Weapons, AStoneHurtsAllAroundItFriendsToo) {
    Drill drill{GetParam(), {}};
    const UnitId catapult = drill.unit(kBlue, "catapult", {18, 24});
    const UnitId target = butt(drill, kRed, "spearman", {24, 24});
    const UnitId at_the_rim = butt(drill, kRed, "spearman", {24, 24.88});
    const UnitId clear = butt(drill, kRed, "spearman", {24, 22.5});
    const UnitId fellow = butt(drill, kBlue, "spearman", {23.3, 24});
    drill.set_stance({catapult}, Stance::Passive);
    drill.run(0.5);
    drill.order(Attack, {catapult}, target);
    drill.run(4);

    EXPECT_LT(drill.hp(target), drill.hp(at_the_rim));
    EXPECT_LT(drill.hp(at_the_rim), kTough);
    EXPECT_LT(drill.hp(fellow), kTough);
    EXPECT_EQ(drill.hp(clear), kTough);
}

TEST_P(Weapons, ACatapultLeftToItselfSparesItsFriends) {
    Drill drill{GetParam(), {}};
    drill.unit(kBlue, "catapult", {18, 24});
    butt(drill, kRed, "spearman", {24, 24});
    butt(drill, kBlue, "spearman", {23.3, 24});
    drill.run(8);

    EXPECT_EQ(drill.happened(EventType::Shot), 0);
}

TEST_P(Weapons, ACatapultBacksOffFromATargetThatIsTooNear) {
    Drill drill{GetParam(), {}};
    const UnitId catapult = drill.unit(kBlue, "catapult", {22.5, 24});
    const UnitId target = butt(drill, kRed, "spearman", {24, 24});
    drill.run(2);
    EXPECT_EQ(drill.happened(EventType::Shot), 0);

    drill.order(Attack, {catapult}, target);
    EXPECT_TRUE(drill.run_until([&] { return drill.hp(target) < kTough; }, 8));
    EXPECT_LT(drill.at(catapult).x, 21.3);
}

TEST_P(Weapons, ArchersShootOverACliffThatTheyCannotCross) {
    Drill drill{GetParam(), {.cliffs = {{{22, 0}, {24, 48}}}, .reveal = Reveal::All}};
    const UnitId archer = drill.unit(kBlue, "archer", {10, 20});
    const UnitId swordsman = drill.unit(kBlue, "swordsman", {21, 24});
    const UnitId target = butt(drill, kRed, "spearman", {25.5, 24});
    drill.order(Attack, {archer}, target);

    EXPECT_TRUE(drill.run_until([&] { return drill.hp(target) < kTough; }, 20));
    EXPECT_EQ(drill.walked(swordsman), 0) << "it does not try for what it cannot reach";
}

TEST_P(Weapons, ATowerShootsMoreArrowsWithAGarrisonAndWhereItIsTold) {
    Drill drill{GetParam(), {}};
    const BuildingId tower = drill.building(kBlue, "tower", {20, 24});
    const std::int32_t alone = volley_of(drill.world, drill.world.buildings[tower]);
    drill.order(Garrison, drill.squad(kBlue, "archer", 2, {18, 24}), tower);
    drill.run(5);
    const UnitId near = butt(drill, kRed, "knight", {23, 24});
    const UnitId far = butt(drill, kRed, "knight", {20, 29});
    ASSERT_TRUE(drill.run_until([&] { return !drill.world.combat.projectiles.empty(); }, 1));
    EXPECT_EQ(std::ssize(drill.world.combat.projectiles), alone + 2);

    drill.run(4);
    EXPECT_LT(drill.hp(near), kTough);
    EXPECT_EQ(drill.hp(far), kTough);
    drill.order(Attack, {}, far).buildings = {tower};
    drill.run(6);
    EXPECT_LT(drill.hp(far), kTough);
}

TEST_P(Weapons, ABattleGoesOnTheSameFromASnapshot) {
    Drill drill{GetParam(), {.cliffs = {{{23, 0}, {25, 22}}, {{23, 26}, {25, 48}}}}};
    drill.order(AttackMove,
                drill.squad(kBlue, "knight", 12, {12, 14}) +
                    drill.squad(kBlue, "archer", 12, {8, 14}),
                {36, 14});
    drill.order(Patrol,
                drill.squad(kRed, "spearman", 20, {36, 14}) +
                    drill.squad(kRed, "catapult", 2, {40, 14}),
                {12, 14});
    Drill twin{GetParam(), {}};
    for (std::int32_t stage = 0; stage < 6; ++stage) {
        drill.run(0.05);
        ASSERT_EQ(load_world(twin.world, save_world(drill.world)), std::nullopt);
        drill.run(5);
        twin.run(5);
        EXPECT_EQ(hash_world(twin.world), hash_world(drill.world));
    }
    EXPECT_GT(drill.happened(EventType::UnitDied), 0);
}

} // namespace
} // namespace cohort::engine
