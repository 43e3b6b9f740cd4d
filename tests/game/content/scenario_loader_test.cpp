#include "game/content/scenario_loader.hpp"

#include <gmock/gmock.h>

#include "engine/serial/hasher.hpp"
#include "tests/engine/support/shipped_rules.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

using engine::Scenario;
using engine::ScenarioTile;
using engine::Tile;

constexpr std::string_view kGap = R"(name = "Lücke 峠"
victory = "conquest"
terrain = """
.....@....T
...........
.....@....W
"""

[[units]]
seat = 2
kind = "spearman"
count = 4
at = [1, 1]
group = "left"

[[buildings]]
seat = 1
kind = "house"
at = [7, 0]

[[orders]]
second = 2.5
group = "left"
order = "stop"

[[orders]]
second = 0
group = "left"
order = "attack_move"
to = [9, 1]
)";

Result<Scenario> try_scenario(std::string_view text) {
    return parse_scenario(text, *engine::shipped_rules(), "s.toml");
}

std::string refusal(const Result<Scenario>& scenario) {
    return scenario ? "no refusal" : scenario.error().message;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

TEST(Scenario, HoldsWhatItsFileLists) {
    const Scenario scenario = try_scenario(kGap).value();

    EXPECT_EQ(scenario.name, "Lücke 峠");
    EXPECT_EQ(scenario.victory, engine::Victory::Conquest);
    EXPECT_EQ((Tile{scenario.width, scenario.height}), (Tile{11, 3}));
    EXPECT_EQ(scenario.at({5, 2}), ScenarioTile::Cliff);
    EXPECT_EQ(scenario.at({10, 0}), ScenarioTile::Forest);
    EXPECT_EQ(scenario.at({10, 2}), ScenarioTile::Water);
    EXPECT_EQ(scenario.seats.size(), 2U);
    EXPECT_EQ(scenario.units.at(0).count, 4);
    EXPECT_EQ(scenario.groups.at(scenario.units.at(0).group), "left");
    EXPECT_EQ(scenario.buildings.at(0).at, (Tile{7, 0}));
    EXPECT_EQ(scenario.orders.at(0).verb, engine::ScenarioOrder::Verb::AttackMove);
    EXPECT_EQ(scenario.orders.at(1).tick, 50);
}

TEST(Scenario, ReadsTheSameHoweverItWasSaved) {
    std::string saved = replaced(std::string{kGap}, "\n", "  \r\n\t");
    saved = replaced(replaced(saved, "count = 4", "count = 4.0"), "[9, 1]", "[9.0, 1.0]");

    EXPECT_EQ(engine::serial::hash_of(try_scenario("\xEF\xBB\xBF" + saved).value()),
              engine::serial::hash_of(try_scenario(kGap).value()));
}

TEST(Scenario, LaysRowsOfBuildingsAndPatchesOfDeposits) {
    const Scenario scenario = try_scenario(R"(size = [20, 10]
        seats = [{ seat = 3, age = 2, team = 1, resources = { gold = 7 } }]
        buildings = [{ seat = 1, kind = "wall", at = [3, 0], to = [0, 3] },
                     { seat = 1, kind = "house", at = [5, 5], to = [9, 5] }]
        deposits = [{ kind = "gold", at = [18, 1], to = [16, 0], amount = 9 }])")
                                  .value();

    ASSERT_EQ(scenario.buildings.size(), 4U + 3U);
    EXPECT_EQ(scenario.buildings[1].at, (Tile{2, 1}));
    EXPECT_EQ(scenario.buildings[5].at, (Tile{7, 5}));
    ASSERT_EQ(scenario.deposits.size(), 6U);
    EXPECT_EQ(scenario.deposits[5].amount, 9);
    EXPECT_EQ(scenario.seats.at(2).age, 2);
    EXPECT_EQ(scenario.seats.at(2).resources.value()[engine::Resource::Gold], 7);
}

TEST(Scenario, EachMistakeGetsItsFileLineAndCause) {
    struct Case {
        std::string_view from, to, expected;
    };
    const Case cases[]{
        {"...........", "..........",
         "5: the terrain is ragged: this row has 10 tiles, but the map is 11 wide"},
        {"....W", "....x", "6: unknown terrain 'x' at x = 10; use . , : @ T or W"},
        {"victory", "size = [4, 4]\nvictory",
         "2: a scenario needs exactly one of 'terrain', 'size' and 'terrain_file'"},
        {"conquest", "score", "2: victory by score needs a 'time_limit'"},
        {"seat = 2", "seat = 9", "10: 'seat' must be from 0 to 8, not 9"},
        {"spearman", "spearmen", "11: unknown unit 'spearmen'; did you mean 'spearman'?"},
        {"count = 4", "cuont = 4", "12: unknown key 'cuont'; did you mean 'count'?"},
        {"count = 4", "count = 20001", "12: 'count' must be from 1 to 20000, not 20001"},
        {"count = 4", "count = 500", "12: the open ground has room for only 100 units"},
        {"[1, 1]", "[11, 1]", "13: [11, 1] is off the map, which runs from [0, 0] to [10, 2]"},
        {"[1, 1]", "[5, 0]", "13: 'spearman' at [5, 0] stands on a cliff, forest or water"},
        {"[1, 1]", "[1]", "13: 'at' must be two numbers, such as [12, 8]"},
        {"at = [1, 1]", "", "9: 'at' is missing from 'units'"},
        {"[7, 0]", "[7, 2]", "19: 'house' reaches off the map at [7, 3]"},
        {"[7, 0]", "[4, 0]", "19: 'house' at [5, 0] stands on a cliff, forest or water"},
        {"[7, 0]", "[7, 0]\nto = [9, 1]", "20: a row of buildings must be straight or diagonal"},
        {"[7, 0]", "[7, 0]\n[[buildings]]\nseat = 1\nkind = 'wall'\nat = [8, 1]",
         "23: 'wall' overlaps the 'house' of line 19 at [8, 1]"},
        {"2.5\ngroup = \"left", "2.5\ngroup = \"lefty",
         "23: unknown group 'lefty'; did you mean 'left'?"},
        {"to = [9, 1]", "", "26: 'to' is missing from 'orders'"},
    };
    for (const auto& [from, to, expected] : cases) {
        EXPECT_EQ(refusal(try_scenario(replaced(std::string{kGap}, from, to))),
                  "s.toml:" + std::string{expected});
    }
    EXPECT_THAT(refusal(try_scenario("\nterrain = \"..\\n..\\n.\"")),
                testing::StartsWith("s.toml:2: the terrain is ragged"));
}

TEST(Scenario, MayReachItsLimitsButNotPassThem) {
    const std::string full = "size = [1024, 1024]\n"
                             "[[units]]\nseat = 1\nkind = 'ram'\nat = [500, 500]\ncount = 20000\n";

    EXPECT_EQ(refusal(try_scenario(full)), "no refusal");
    EXPECT_EQ(refusal(try_scenario(full + "[[units]]\nseat = 2\nkind = 'ram'\nat = [0, 0]")),
              "s.toml:7: the scenario has more than the limit of 20000 units");
    EXPECT_EQ(refusal(try_scenario("size = [1025, 8]")),
              "s.toml:1: 'size' must be from 1 to 1024, not 1025");
    EXPECT_EQ(refusal(try_scenario("terrain = '" + std::string(1025, '.') + "'")),
              "s.toml:1: the terrain is larger than the limit of 1024 by 1024 tiles");
}

TEST(Scenario, FindsItsTerrainFileBesideIt) {
    const test::ScratchFolder folder;
    const auto path = folder.write("谷.toml", "\nterrain_file = '谷.map'");
    const auto load = [&] { return load_scenario(path, *engine::shipped_rules()); };
    EXPECT_THAT(refusal(load()), testing::HasSubstr("谷.toml:2: cannot read"));

    folder.write("谷.map",
                 "\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.GS\r\n@OT\r\n");
    const Scenario scenario = load().value();
    EXPECT_EQ(scenario.name, "谷");
    using enum ScenarioTile;
    EXPECT_EQ(scenario.terrain, (std::vector{Grass, Grass, Dirt, Cliff, Cliff, Forest}));

    folder.write("谷.map", "type octile\nheight 3\nwidth 3\nmap\n...\n...\n");
    EXPECT_THAT(refusal(load()),
                testing::EndsWith("谷.map:6: the terrain has 2 rows, but its 'height' is 3"));
    folder.write("谷.map", "type octile\nheight 99999999999\n");
    EXPECT_THAT(refusal(load()),
                testing::EndsWith("谷.map:2: 'height' must be a whole number from 1 to 1024"));
    folder.write("谷.map", "...\n");
    EXPECT_THAT(refusal(load()), testing::HasSubstr("谷.map:1: a terrain file starts with"));
}

} // namespace
} // namespace cohort::game
