#include "game/content/rules_loader.hpp"

#include <gmock/gmock.h>

#include "engine/serial/hasher.hpp"
#include "game/base/files/folders.hpp"
#include "tests/engine/support/shipped_rules.hpp"
#include "tests/support/scratch_folder.hpp"

namespace cohort::game {
namespace {

using engine::Rules;
using engine::serial::hash_of;
using testing::EndsWith;
using testing::HasSubstr;

Result<Rules> try_mod(std::string_view text) {
    const test::ScratchFolder folder;
    folder.write("mod.toml", text);
    return load_rules(folder.path());
}

Rules modded(std::string_view text) {
    Result<Rules> rules = try_mod(text);
    EXPECT_TRUE(rules) << rules.error().message;
    return std::move(rules).value();
}

std::string complaint(const Result<Rules>& rules) {
    return rules ? "no complaint" : rules.error().message;
}

const engine::UnitKind& unit_in(const Rules& rules, std::string_view id) {
    return rules.units.kinds.at(rules.units.find(id).index);
}

TEST(Mod, ChangesOnlyWhatItMentions) {
    Rules expected = *engine::shipped_rules();
    engine::Stats& villager = expected.units[expected.units.find("villager")].stats;
    villager.hit_points = 99;
    villager.cost[engine::Resource::Wood] = 5;

    EXPECT_EQ(hash_of(modded("[units.villager]\nhit_points = 99\ncost.wood = 5")),
              hash_of(expected));
}

TEST(Mod, CountsInSecondsAndTiles) {
    const Rules rules = modded("[units.archer]\ntime = 2.5\nspeed = 1.25\nrange = 4.5\n"
                               "carry = 3\ngather.gold = 0.125");
    const engine::Stats& archer = unit_in(rules, "archer").stats;

    EXPECT_EQ(archer.make_ticks, 50);
    EXPECT_EQ(archer.speed_per_tick, engine::Fixed::from_ratio(1, 16));
    EXPECT_EQ(archer.range, engine::Fixed::from_ratio(9, 2));
    EXPECT_EQ(archer.gather_per_1000_seconds[rules.deposits.find("gold").index], 125);
}

TEST(Mod, AddsAUnitLikeAnotherWithItsLookAndAFreeKey) {
    const Rules rules = modded("[units.pikeman]\nlike = 'spearman'\nname = ''\nhit_points = 70");
    const engine::UnitKind& pikeman = unit_in(rules, "pikeman");
    const engine::UnitKind& spearman = unit_in(rules, "spearman");

    EXPECT_EQ(pikeman.stats.hit_points, 70);
    EXPECT_EQ(pikeman.stats.attack, spearman.stats.attack);
    EXPECT_EQ(pikeman.name, "pikeman");
    EXPECT_EQ(pikeman.model, "spearman");
    EXPECT_EQ(engine::kSlotKeys[spearman.slot], 'Q');
    EXPECT_EQ(engine::kSlotKeys[pikeman.slot], 'E');
}

TEST(Mod, RemovesKindsAndReferences) {
    const Rules rules =
        modded("buildings.wonder.remove = true\nbuildings.farm.needs_building = ''");

    EXPECT_FALSE(rules.buildings.find("wonder"));
    EXPECT_FALSE(rules[rules.buildings.find("farm")].needs.building);
}

TEST(Mod, AFullCopyStandsAloneSoWhatIsDeletedFromItIsGone) {
    const test::ScratchFolder folder;
    std::filesystem::copy(assets_folder() / "rules", folder.path());
    EXPECT_EQ(hash_of(load_rules(folder.path()).value()), hash_of(*engine::shipped_rules()));

    folder.write("civilisations.toml", "");
    folder.write("a_tweak.toml", "market.fee = 1");
    const Rules rules = load_rules(folder.path()).value();
    EXPECT_EQ(rules.civilisations.size(), 0U);
    EXPECT_EQ(rules.market.fee_percent, 1);
}

TEST(Mod, ReadsTheSameHoweverItWasSaved) {
    const Rules clean = modded("[units.scout]\nname = 'Éclaireur 斥候'\nsight = 5\n");
    const Rules saved =
        modded("\xEF\xBB\xBF[units.scout]\r\nname = 'Éclaireur 斥候'\r\nsight = 5.0\r\n");

    EXPECT_EQ(unit_in(saved, "scout").name, "Éclaireur 斥候");
    EXPECT_EQ(hash_of(saved), hash_of(clean));
}

TEST(Mod, EachMistakeGetsItsFileLineAndCause) {
    const std::pair<std::string, std::string> cases[]{
        {"[unit.ram]", "1: unknown key 'unit'; did you mean 'units'?"},
        {"[units.ram]\nhitpoints = 5", "2: unknown key 'hitpoints'; did you mean 'hit_points'?"},
        {"[units.ram]\narmor.melee = 5", "2: unknown key 'armor'; did you mean 'armour'?"},
        {"[units.ram]\n\ntrained_at = 'baracks'",
         "3: unknown building 'baracks'; did you mean 'barracks'?"},
        {"[units.ram]\ncost.iron = 1",
         "2: unknown resource 'iron'; the choices are food, wood, gold, stone"},
        {"[units.ram]\nhit_points = 0", "2: 'hit_points' must be from 1 to 30000, not 0"},
        {"[units.ram]\nhit_points = 5.5", "2: 'hit_points' must be a whole number, not 5.5"},
        {"[units.ram]\nhit_points = '5'",
         "2: 'hit_points' must be a whole number, without quotation marks"},
        {"[units.ram]\nspeed = nan", "2: 'speed' must be from 0 to 5, not nan"},
        {"[units.ram]\nage = 4", "2: 'age' must be from 1 to 3, not 4"},
        {"[units.ram]\nkey = 'T'", "2: the key T is kept for orders here; use one of QWERASDFZXCV"},
        {"[units.ram]\nkey = ''", "2: 'key' must be one letter of QWERTASDFGZXCVB"},
        {"[units.ram]\ngather.tree = 1", "2: 'ram' has 'gather', so it needs 'carry' too"},
        {"\n[units.ogre]\nspeed = 1", "2: 'hit_points' is missing from 'ogre'"},
        {"[units.a]\nlike = 'a'", "2: 'like' leads in a circle back to 'a'"},
        {"units.ram = 3", "1: 'ram' must be a table of keys and values"},
        {"[technologies.age_2]\nneeds_technology = 'age_3'",
         "2: 'needs_technology' leads in a circle back to 'age_2'"},
        {"[technologies.farriers]\neffects = [\n{on = 'knigth', stat = 'speed', add = 1}]",
         "3: unknown class, unit, building or technology 'knigth'; did you mean 'knight'?"},
        {"[[technologies.farriers.effects]]\non = 'ram'\nstat = 'speed'",
         "1: an effect needs exactly one of 'add', 'percent' and 'set'"},
        {"[start]\nunits.villager = 100",
         "2: a seat would start with 101 units, more than the limit of 100"},
        {"[market]\nprices.food = 5", "2: 'min_price' (20) must not be more than 'food' (5)"},
        {"\n# caf\xE9 au lait", "2: this is not UTF-8 text; save the file as UTF-8"},
        {"a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a = 1", "1: too many dots outside quotation marks"},
    };
    for (const auto& [text, expected] : cases) {
        EXPECT_THAT(complaint(try_mod(text)), EndsWith("mod.toml:" + expected));
    }
    EXPECT_THAT(complaint(try_mod("\n[units.ram\n")), HasSubstr("mod.toml:2: "));
    EXPECT_THAT(complaint(try_mod("units.house.like = 'ram'")),
                HasSubstr("'house' is also used at"));
    EXPECT_THAT(complaint(try_mod("units.king.remove = true")), HasSubstr("unknown unit 'king'"));
}

TEST(Mod, WhatContradictsAShippedValueIsBlamedOnTheModsLine) {
    const std::pair<std::string, std::string> cases[]{
        {"[market]\nmin_price = 120", "'min_price' (120) must not be more than 'food' (100)"},
        {"[market]\nmin_price = 5000", "must not be more than 'max_price' (1000)"},
        {"[market]\nmax_price = 110", "'stone' (130) must not be more than 'max_price' (110)"},
        {"[market]\nmax_price = 10", "'min_price' (20) must not be more than"},
        {"[units.catapult]\nrange = 1", "'min_range' must not be more than 'range'"},
        {"[units.villager]\ncarry = 0", "needs 'carry' too"},
        {"[units.archer]\nrange = 0", "needs 'range' too"},
        {"[buildings.tower]\nshelters = []", "needs 'shelters' too"},
        {"[buildings.house]\nwall = true", "a wall must have 'size' 1"},
        {"[technologies.age_2]\nage = 2", "'reaches_age' must be later than 'age'"},
        {"[classes]\nhouse = {}", "'house' is also used at"},
        {"[technologies.whetstones]\nneeds_technology = 'crucible_steel'", "circle"},
    };
    for (const auto& [text, cause] : cases) {
        EXPECT_THAT(complaint(try_mod(text)),
                    testing::AllOf(HasSubstr("mod.toml:2: "), HasSubstr(cause)));
    }
}

TEST(Mod, SizesPastTheLimitsAreRefused) {
    const auto rams = [](int count) {
        std::string text;
        for (int index = 0; index < count; ++index) {
            text += "units.ram" + std::to_string(index) + ".like = 'ram'\n";
        }
        return text;
    };
    EXPECT_THAT(complaint(try_mod(rams(12))), HasSubstr("no room for 'ram8' in its command grid"));
    EXPECT_THAT(complaint(try_mod(rams(600))), HasSubstr("more than the limit of 250 entries"));
    EXPECT_THAT(complaint(try_mod(std::string(9 << 20, '#'))), HasSubstr("larger than the limit"));
}

TEST(Mod, AFolderWithNothingToReadIsAMistake) {
    const test::ScratchFolder folder;
    folder.write(".hidden.toml", "?");

    EXPECT_THAT(complaint(load_rules(folder.path())), EndsWith("it holds no .toml file"));
    EXPECT_THAT(complaint(load_rules(folder / "absent")),
                HasSubstr("cannot read the rules folder"));
}

} // namespace
} // namespace cohort::game
