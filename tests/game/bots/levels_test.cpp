#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "engine/save/snapshot.hpp"
#include "engine/sim/start.hpp"
#include "game/base/files/files.hpp"
#include "game/base/files/folders.hpp"
#include "tests/engine/support/shipped_rules.hpp"
#include "tests/game/bots/scenes.hpp"

namespace cohort::game {
namespace {

TEST(BotLevels, NormalBeatsIdleOnEveryMap) {
    for (std::size_t map = 0; map < engine::kMapTypeIds.size(); ++map) {
        SCOPED_TRACE(engine::kMapTypeIds[map]);
        BotMatch match{duel_setup(map + 1, static_cast<engine::MapType>(map)),
                       {level("normal"), level("idle")}};
        match.run_seconds(45 * kMinute);
        expect_no_faults(match);
        EXPECT_TRUE(match.won(kFirst));
    }
}

TEST(BotLevels, TheSameSeedGivesTheSameMatch) {
    const auto hash_after_playing = [](std::uint64_t seed) {
        BotMatch match{duel_setup(seed), {level("hard"), level("normal")}};
        match.run_seconds(8 * kMinute);
        expect_no_faults(match);
        return hash_world(match.world);
    };
    EXPECT_EQ(hash_after_playing(3), hash_after_playing(3));
}

TEST(BotLevels, EasyLeavesItsEnemyInPeaceForTwelveMinutesHoweverRich) {
    engine::MatchSetup setup = duel_setup(4);
    setup.stockpile = 3;
    BotMatch match{setup, {level("easy"), level("idle")}};
    match.run_seconds(17 * kMinute);
    expect_no_faults(match);
    EXPECT_GT(match.records[kFirst].first_struck, 12 * kMinute * engine::kTicksPerSecond);
}

TEST(BotLevels, HardTakesOverALateGameAndWinsItWithinItsOrders) {
    BotMatch match{duel_setup(6), {level("normal"), level("easy")}};
    match.run_seconds(14 * kMinute);
    match.seat(kFirst, level("hard"));
    match.run_seconds(25 * kMinute);
    expect_no_faults(match);
    const BotMatch::Record& record = match.records[kFirst];
    EXPECT_TRUE(match.won(kFirst));
    EXPECT_EQ(match.world.players[kSecond].standing, engine::Standing::Resigned);
    EXPECT_LE(record.most_orders_in_a_minute, 200);
    EXPECT_LT(record.idle_worker_samples * 20, record.worker_samples);
}

TEST(BotLevels, TheSeedChoosesAmongSeveralOpenings) {
    const engine::View view = hamlet().view(kFirst);
    std::set<std::string> openings;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        Bot bot{{"mine.lua", "error(require('brain.openings').draw().name)"}, seed};
        openings.insert(bot.think(view).error().message);
    }
    EXPECT_EQ(openings.size(), 4U);
}

TEST(BotLevels, ItWinsByRegicideAfterKeepingATreaty) {
    engine::MatchSetup setup = duel_setup(9);
    setup.victory = engine::Victory::Regicide;
    setup.stockpile = 3;
    setup.treaty_ticks = 12 * kMinute * engine::kTicksPerSecond;
    BotMatch match{setup, {level("hard"), level("idle")}};
    match.run_seconds(25 * kMinute);
    expect_no_faults(match);
    EXPECT_TRUE(match.won(kFirst));
    EXPECT_LE(match.world.players[kFirst].population, setup.units_per_seat());
}

TEST(BotLevels, ItWinsWithTheSmallestShareOfUnits) {
    engine::MatchSetup setup = duel_setup(10);
    setup.max_units = 2 * (engine::kDefaultMaxUnits / engine::kMaxSeats);
    BotMatch match{setup, {level("hard"), level("idle")}};
    match.run_seconds(30 * kMinute);
    expect_no_faults(match);
    EXPECT_TRUE(match.won(kFirst));
    EXPECT_LE(match.world.course.peak_units, setup.max_units);
}

TEST(BotLevels, ItBuildsATownFromNothingButVillagers) {
    engine::TestMatch scene{48, 48};
    scene.spawn(kFirst, "villager", {20, 20}, 4);
    scene.stock(kFirst) = {{500, 500, 0, 200}};
    BotMatch match{scene.world};
    match.seat(kFirst, level("normal"));
    match.run_seconds(4 * kMinute);
    expect_no_faults(match);
    EXPECT_EQ(match.world.players[kFirst].count(scene.building_kind("town_centre")), 1);
    EXPECT_GT(match.world.players[kFirst].population, 4);
}

TEST(BotLevels, TheLargestArmiesFitItsBudget) {
    engine::TestMatch scene = hamlet();
    scene.spawn(kFirst, "villager", {5, 33}, 60);
    scene.spawn(kFirst, "archer", {30, 20}, 700);
    scene.spawn(kSecond, "spearman", {56, 20}, 700);
    scene.place(kFirst, "house", {44, 1});
    BotMatch match{scene.world};
    match.seat(kFirst, level("hard"));
    match.seat(kSecond, level("hard"));
    match.run_seconds(8);
    expect_no_faults(match);
    EXPECT_GT(match.world.players[kFirst].tally.commands, 0);
}

TEST(BotLevels, ItHidesItsKing) {
    engine::TestMatch scene = hamlet();
    const engine::UnitId king = scene.spawn(kFirst, "king", {24, 26});
    BotMatch match{scene.world};
    match.seat(kFirst, level("easy"));
    match.run_seconds(20);
    EXPECT_TRUE(match.world.units[king].inside);
}

TEST(BotLevels, ItComesToAnAllysAid) {
    engine::TestMatch scene = hamlet([](engine::MatchSetup& setup) {
        add_seat(setup, engine::Controller::Nobody).team = setup.seats[0].team = 1;
    });
    scene.spawn(kFirst, "swordsman", {22, 24}, 6);
    scene.place(engine::kGreen, "barracks", {60, 30});
    const engine::UnitId raider = scene.spawn(kSecond, "spearman", {59, 29});
    BotMatch match{scene.world};
    match.seat(kFirst, level("easy"));
    match.run_seconds(80);
    expect_no_faults(match);
    EXPECT_FALSE(match.world.units.contains(raider));
}

TEST(BotLevels, ItPlaysModdedRulesInWhichEverythingHasAnotherName) {
    auto rules = std::make_shared<engine::Rules>(*engine::shipped_rules());
    const auto rename = [](auto& table) {
        for (auto& kind : table.kinds) {
            kind.id = "modded_" + kind.id;
        }
    };
    rename(rules->units);
    rename(rules->buildings);
    rename(rules->technologies);
    rename(rules->deposits);
    BotMatch match{start_world(rules, duel_setup(8))};
    match.seat(kFirst, level("normal"));
    match.run_seconds(45 * kMinute);
    expect_no_faults(match);
    EXPECT_TRUE(match.won(kFirst));
}

TEST(BotExample, IsShortAndBeatsIdleAndIsTheOneInTheManual) {
    const auto example = find_bot((assets_folder() / "ai/examples/spearmen.lua").string());
    ASSERT_TRUE(example);
    EXPECT_LT(std::ranges::count(example->source, '\n'), 40);
    EXPECT_THAT(read_file(assets_folder() / "../docs/modding/bots.md", 1 << 20).value(),
                testing::HasSubstr(example->source));
    BotMatch match{duel_setup(1), {*example, level("idle")}};
    match.run_seconds(30 * kMinute);
    expect_no_faults(match);
    EXPECT_TRUE(match.won(kFirst));
}

TEST(Caretaker, GathersAndLeavesTheStockToItsOwner) {
    BotMatch match{hamlet().world};
    match.seat(kFirst, level(std::string{kCaretakerLevel}));
    match.run_seconds(5 * kMinute);
    expect_no_faults(match);
    const engine::Player& player = match.world.players[kFirst];
    EXPECT_GT(player.tally.gathered.total(), 600);
    EXPECT_LE(player.tally.spent.total(), 250);
    EXPECT_EQ(player.tally.units_trained, 0);
}

TEST(Caretaker, DefendsTheTownButStartsNoWar) {
    engine::TestMatch scene = hamlet();
    scene.spawn(kFirst, "swordsman", {6, 34}, 6);
    scene.spawn(kSecond, "spearman", {24, 12}, 3);
    const engine::BuildingId theirs = scene.place(kSecond, "house", {60, 20});
    BotMatch match{scene.world};
    match.seat(kFirst, level(std::string{kCaretakerLevel}));
    match.run_seconds(4 * kMinute);
    expect_no_faults(match);
    EXPECT_EQ(match.world.players[kSecond].population, 0);
    EXPECT_LE(match.world.players[kFirst].tally.units_lost, 1);
    ASSERT_TRUE(match.world.buildings.contains(theirs));
    EXPECT_EQ(match.world.buildings[theirs].hp, scene.world.buildings[theirs].hp);
}

TEST(Caretaker, SheltersVillagersFromARaidAndSendsThemBackToWork) {
    engine::TestMatch scene = hamlet();
    scene.spawn(kSecond, "swordsman", {26, 20}, 3);
    BotMatch match{scene.world};
    match.seat(kFirst, level(std::string{kCaretakerLevel}));
    const auto count_villagers = [&](auto&& such_that) {
        return std::ranges::count_if(scene.units_of(kFirst), [&](engine::UnitId id) {
            return match.world.units.contains(id) && such_that(match.world.units[id]);
        });
    };
    match.run_seconds(12);
    EXPECT_GE(count_villagers([](const engine::Unit& unit) { return bool{unit.inside}; }), 4);
    match.run_seconds(3 * kMinute);
    expect_no_faults(match);
    EXPECT_GE(count_villagers([](const engine::Unit& unit) { return bool{unit.order.deposit}; }),
              7);
}

} // namespace
} // namespace cohort::game
