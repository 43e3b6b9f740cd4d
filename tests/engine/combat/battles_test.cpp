#include "tests/engine/support/drill.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace cohort::engine {
namespace {

using enum CommandType;

class Battles : public testing::TestWithParam<Variant> {};
INSTANTIATE_TEST_SUITE_P(, Battles, testing::ValuesIn(all_variants()));

std::int32_t bought_for(const Rules& rules, std::string_view kind, std::int64_t budget) {
    return static_cast<std::int32_t>(
        div_round(budget, rules[rules.units.find(kind)].stats.cost.total()));
}

std::int32_t total_hp(const Drill& drill, const Squad& units) {
    std::int32_t total = 0;
    for (const UnitId unit : units) {
        total += drill.hp(unit);
    }
    return total;
}

/// Two armies of equal cost meet: both attack-move, or the counter is caught standing idle. It must
/// win with a share to spare.
void expect_counter(Variant variant, std::string_view winner, std::string_view loser,
                    int largest = 2100) {
    for (const auto& [budget, idle] : {std::pair{540, false}, {largest, false}, {largest, true}}) {
        Drill drill{variant, {}};
        const Squad ours =
            drill.squad(kBlue, winner, bought_for(*drill.world.rules, winner, budget), {14, 24});
        const Squad theirs =
            drill.squad(kRed, loser, bought_for(*drill.world.rules, loser, budget), {34, 24});
        const std::int32_t full = total_hp(drill, ours);
        if (!idle) {
            drill.order(AttackMove, ours, {34, 24});
        }
        drill.order(AttackMove, theirs, {14, 24});

        EXPECT_TRUE(drill.run_until(
            [&] { return drill.alive(ours) == 0 || drill.alive(theirs) == 0; }, 150));
        EXPECT_GE(100 * (total_hp(drill, ours) - total_hp(drill, theirs)) / full, 15)
            << winner << " against " << loser << " for " << budget << (idle ? ", idle" : "");
    }
}

TEST_P(Battles, SpearmenBeatKnights) {
    expect_counter(GetParam(), "spearman", "knight");
}

TEST_P(Battles, KnightsBeatArchers) {
    expect_counter(GetParam(), "knight", "archer");
    // Archers gain most from numbers, since all of them can shoot at once.
    expect_counter(GetParam(), "knight", "archer", 7560);
}

TEST_P(Battles, ArchersBeatSpearmen) {
    expect_counter(GetParam(), "archer", "spearman");
}

TEST_P(Battles, ArchersBeatSwordsmen) {
    expect_counter(GetParam(), "archer", "swordsman");
}

TEST_P(Battles, SkirmishersBeatArchers) {
    expect_counter(GetParam(), "skirmisher", "archer");
}

TEST_P(Battles, RamsBeatBuildingsThatShoot) {
    for (const char* kind : {"tower", "town_centre", "castle"}) {
        Drill drill{GetParam(), {.reveal = Reveal::All}};
        const BuildingId fort = drill.building(kRed, kind, {28, 22});
        const std::int64_t cost = drill.world.stats(drill.world.buildings[fort]).cost.total();
        const Squad rams = drill.squad(
            kBlue, "ram", std::max(1, bought_for(*drill.world.rules, "ram", cost)), {14, 24}, 0, 1);
        drill.run(0.5);
        drill.order(Attack, rams, fort);

        EXPECT_TRUE(drill.run_until([&] { return drill.hp(fort) == 0; }, 180)) << kind;
    }
}

TEST_P(Battles, MeleeUnitsSurroundATarget) {
    Drill drill{GetParam(), {}};
    const UnitId victim = drill.unit(kRed, "ram", {24, 24});
    drill.world.units[victim].hp = 30'000;
    const Squad file = drill.squad(kBlue, "spearman", 7, {18, 24}, 1);
    drill.run(0.5);
    drill.order(Attack, file, victim);
    drill.run(13);
    drill.events.clear();
    drill.run(2.5);

    std::set<UnitId> strikers;
    for (const Event& event : drill.events) {
        if (event.type == EventType::Struck) {
            strikers.insert(event.subject.unit);
        }
    }
    EXPECT_EQ(strikers.size(), 7U);
    EXPECT_GE(drill.count(file, [](Spot spot) { return spot.x > 24; }), 2);
    EXPECT_GT(drill.tightest(file), 0.75);
}

TEST_P(Battles, MeleeUnitsSurroundABuilding) {
    Drill drill{GetParam(), {.reveal = Reveal::All}};
    const BuildingId barracks = drill.building(kRed, "barracks", {24, 22});
    const Squad army = drill.squad(kBlue, "spearman", 20, {16, 23.5});
    drill.run(0.5);
    drill.order(Attack, army, barracks);
    drill.run(22);

    EXPECT_EQ(drill.count(army,
                          [](Spot spot) {
                              return std::max(std::abs(spot.x - 25.5), std::abs(spot.y - 23.5)) < 2;
                          }),
              20);
}

TEST_P(Battles, EqualArmiesFightToTheEndAndFairly) {
    Drill drill{GetParam(), {}};
    const Squad blue =
        drill.squad(kBlue, "swordsman", 40, {14, 24}) + drill.squad(kBlue, "archer", 20, {8, 24});
    const Squad red =
        drill.squad(kRed, "swordsman", 40, {34, 24}) + drill.squad(kRed, "archer", 20, {40, 24});
    drill.order(AttackMove, blue, {38, 24});
    drill.order(AttackMove, red, {10, 24});

    EXPECT_TRUE(
        drill.run_until([&] { return drill.alive(blue) == 0 || drill.alive(red) == 0; }, 150));
    EXPECT_LT(drill.alive(blue + red), 24);
    EXPECT_TRUE(drill.run_until_at_rest(blue + red, 40));
}

/// Red's house at (34, 23) behind a palisade that runs across the whole map.
struct Stockade {
    explicit Stockade(Drill& drill)
        : wall{drill.buildings(kRed, "palisade", {{26, 0}, {27, 48}})},
          house{drill.building(kRed, "house", {34, 23})} {}

    [[nodiscard]] std::ptrdiff_t holes(const Drill& drill) const {
        return std::ranges::count_if(wall, [&](BuildingId piece) { return drill.hp(piece) == 0; });
    }

    std::vector<BuildingId> wall;
    BuildingId house;
};

TEST_P(Battles, AnAttackMoveBreaksThroughAWallAndGoesOn) {
    Drill drill{GetParam(), {}};
    const Stockade stockade{drill};
    const Squad army = drill.squad(kBlue, "swordsman", 12, {16, 24});
    drill.order(AttackMove, army, {34.5, 23.5});

    EXPECT_TRUE(drill.run_until([&] { return drill.hp(stockade.house) == 0; }, 90));
    EXPECT_LE(stockade.holes(drill), 2);
}

TEST_P(Battles, AttackersBreakThroughAWallToTheirTarget) {
    Drill drill{GetParam(), {.reveal = Reveal::All}};
    const Stockade stockade{drill};
    const Squad rams = drill.squad(kBlue, "ram", 2, {20, 24}, 0, 1);
    drill.run(0.5);
    drill.order(Attack, rams, stockade.house);

    EXPECT_TRUE(drill.run_until([&] { return drill.hp(stockade.house) == 0; }, 70));
    EXPECT_LE(stockade.holes(drill), 2);
}

TEST_P(Battles, APlainMoveLeavesWallsAlone) {
    Drill drill{GetParam(), {}};
    const Stockade stockade{drill};
    const Squad army = drill.squad(kBlue, "swordsman", 6, {20, 10});
    drill.order(Move, army, {34, 10});
    drill.run(20);

    EXPECT_EQ(drill.happened(EventType::Struck), 0);
}

} // namespace
} // namespace cohort::engine
