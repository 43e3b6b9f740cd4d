#include "engine/sight/lag_compensation.hpp"
#include "tests/engine/support/drill.hpp"

#include <gtest/gtest.h>

namespace cohort::engine {
namespace {

using enum CommandType;

TEST(TileBits, ADiscIsRightAtEveryEdgeOfTheMapAndOfAStrip) {
    Random random{1};
    for (std::int32_t trial = 0; trial < 120; ++trial) {
        TileBits bits{150, 20};
        const std::int32_t x = random.below(150);
        const Tile middle{x, random.below(20)};
        const std::int32_t radius = random.between(0, TileBits::kMaxRadius);
        bits.add_disc(middle, radius);

        std::int32_t inside = 0;
        EXPECT_FALSE(bits.bounds().any([&](Tile tile) {
            const bool expected =
                within(centre_of(tile), centre_of(middle), Fixed::from_int(radius) + kHalfTile);
            inside += expected ? 1 : 0;
            return bits[tile] != expected;
        }));
        EXPECT_EQ(bits.count(), inside);
    }
}

class FogOfWar : public testing::TestWithParam<Variant> {};
INSTANTIATE_TEST_SUITE_P(, FogOfWar, testing::ValuesIn(all_variants()));

TEST_P(FogOfWar, ATeamSeesWhereItIsAndRemembersWhereItWas) {
    Drill drill{GetParam(), {}};
    const UnitId scout = drill.unit(kBlue, "scout", {6, 24});
    const Tile start = tile_of(drill.on_map(Spot{6.5, 24.5}));
    const Tile end = tile_of(drill.on_map(Spot{40.5, 24.5}));
    drill.order(Move, {scout}, {36, 24});
    drill.run(20);

    for (const Seat seat : {kBlue, kBlueAlly}) {
        EXPECT_TRUE(drill.world.sight[seat].visible[end]);
        EXPECT_FALSE(drill.world.sight[seat].visible[start]);
        EXPECT_TRUE(drill.world.sight[seat].explored[start]);
    }
    EXPECT_EQ(drill.world.sight[kRed].explored.count(), 0);

    drill.order(Delete, {scout});
    drill.run(0.25);
    EXPECT_EQ(drill.world.sight[kBlue].visible.count(), 0);
}

TEST_P(FogOfWar, ABuildingSeesAndThoseInsideItAreHidden) {
    Drill drill{GetParam(), {.treaty_ticks = 1000}};
    const BuildingId tower = drill.building(kBlue, "tower", {20, 24});
    const UnitId archer = drill.unit(kBlue, "archer", {19, 24});
    const UnitId spy = drill.unit(kRed, "scout", {26, 24});
    drill.run(0.25);
    EXPECT_TRUE(drill.world.motion[archer].seen_by.contains(kRed));

    drill.order(Garrison, {archer}, tower);
    drill.run(3);
    EXPECT_FALSE(drill.world.motion[archer].seen_by.contains(kRed));
    EXPECT_TRUE(drill.world.motion[spy].seen_by.contains(kBlue));
}

/// A red villager walks out of a blue knight's sight.
struct Escape {
    explicit Escape(Variant variant) : drill{variant, {}} {
        drill.set_stance({knight}, Stance::Passive);
        drill.order(Move, {villager}, {44, 24});
        drill.run(0.5);
        EXPECT_TRUE(drill.run_until(
            [&] { return !drill.world.motion[villager].seen_by.contains(kBlue); }, 5));
        last_on_screen = drill.world.tick - 1;
    }

    Drill drill;
    UnitId knight = drill.unit(kBlue, "knight", {10, 24});
    UnitId villager = drill.unit(kRed, "villager", {14, 24});
    Tick last_on_screen = 0;
};

TEST_P(FogOfWar, WhatWasClickedIsAttackedThoughItHasSlippedIntoTheFog) {
    Escape escape{GetParam()};
    escape.drill.run(0.75);
    ASSERT_EQ(escape.drill.world.tick - escape.last_on_screen, kLagCompensationTicks);
    escape.drill.order(Attack, {escape.knight}, escape.villager).seen = escape.last_on_screen;

    EXPECT_TRUE(escape.drill.run_until([&] { return escape.drill.hp(escape.villager) == 0; }, 30));
}

TEST_P(FogOfWar, ACommandCannotLookBackFurtherThanSixteenTicks) {
    Escape escape{GetParam()};
    escape.drill.run(0.8);
    EXPECT_EQ(seen_at(escape.drill.world, escape.villager, kBlue, escape.last_on_screen),
              std::nullopt);
    escape.drill.order(Attack, {escape.knight}, escape.villager).seen = escape.last_on_screen;
    escape.drill.tick();

    EXPECT_NE(escape.drill.world.units[escape.knight].order.type, OrderType::Attack);
}

TEST_P(FogOfWar, HistoryHoldsEachOfTheLastSixteenPositions) {
    Drill drill{GetParam(), {}};
    const UnitId scout = drill.unit(kBlue, "scout", {6, 24});
    drill.order(Move, {scout}, {36, 30});
    std::vector<Vec> positions{drill.world.position(scout)};
    while (drill.world.tick < 40) {
        drill.tick();
        positions.push_back(drill.world.position(scout));
    }
    for (Tick tick = 40 - kLagCompensationTicks; tick <= 40; ++tick) {
        EXPECT_TRUE(within(seen_at(drill.world, scout, kBlueAlly, tick).value(), positions[tick],
                           Fixed::from_ratio(1, 40)));
        EXPECT_EQ(seen_at(drill.world, scout, kRed, tick), std::nullopt);
    }
}

TEST_P(FogOfWar, ANewUnitDoesNotInheritThePastOfItsSlot) {
    Drill drill{GetParam(), {}};
    drill.unit(kBlue, "villager", {10, 24});
    const UnitId old = drill.unit(kRed, "villager", {12, 24});
    drill.run(1);
    drill.order(Delete, {old});
    drill.tick();
    const UnitId fresh = drill.unit(kRed, "villager", {40, 24});
    ASSERT_EQ(fresh.slot, old.slot);

    EXPECT_EQ(last_seen(drill.world, fresh, kBlue), std::nullopt);
}

} // namespace
} // namespace cohort::engine
