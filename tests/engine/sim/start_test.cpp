#include "engine/sim/start.hpp"
#include "tests/engine/support/shipped_rules.hpp"
#include "tests/engine/support/test_match.hpp"

#include <gmock/gmock.h>

namespace cohort::engine {
namespace {

using testing::SizeIs;

TEST(Start, AGeneratedMapHonoursTheOptions) {
    MatchSetup setup = generated_duel();
    setup.stockpile = 1;
    setup.start_age = 2;
    setup.max_units = 6;
    setup.reveal = Reveal::All;
    const TestMatch match{start_world(shipped_rules(), setup)};
    const View view = match.view(kBlue);

    EXPECT_EQ(view.me.stock, shipped_rules()->start.stockpiles[1].resources);
    EXPECT_EQ(view.me.advancement.age, 2);
    EXPECT_EQ(view.me.population, 3);
    EXPECT_EQ(view.building_at(tile_of(view.me.home))->owner, kBlue);
    EXPECT_THAT(view.buildings, SizeIs(2));
}

TEST(Start, AScenarioGetsAllItsUnitsAndItsGroupsObeyOnTime) {
    TestMatch match{R"(
terrain = """
......@.............T
......@..............
......@..............
.....................
"""
[[units]]
seat = 1
kind = "spearman"
count = 25
at = [2, 1]
group = "crowd"
[[units]]
seat = 1
kind = "villager"
at = [8, 0]
group = "cutter"
[[orders]]
second = 2
group = "cutter"
order = "gather"
to = [20, 0]
)",
                    [](MatchSetup& setup) { setup.max_units = 4; }};
    const UnitId cutter = match.group("cutter").at(0);
    EXPECT_THAT(match.group("crowd"), SizeIs(25));
    for (const UnitId unit : match.group("crowd")) {
        EXPECT_TRUE(match.world.paths.passable(tile_of(match.world.position(unit)), kBlue));
    }
    match.run_seconds(2);
    EXPECT_EQ(match.world.position(cutter), centre_of(Tile{8, 0}));

    EXPECT_TRUE(match.run_until([&] { return match.world.units[cutter].load.amount > 0; }, 30));
    EXPECT_EQ(match.tally(kBlue).commands, 0);
}

} // namespace
} // namespace cohort::engine
