#include "tests/game/bots/scenes.hpp"

namespace cohort::game {
namespace {

using engine::Tile;
using engine::UnitId;

void in_second_age(engine::MatchSetup& setup) {
    setup.start_age = 2;
}

void explored(engine::MatchSetup& setup) {
    in_second_age(setup);
    setup.reveal = engine::Reveal::Explored;
}

void in_plain_sight(engine::MatchSetup& setup) {
    in_second_age(setup);
    setup.reveal = engine::Reveal::All;
}

/// Two town centres far apart on open ground, and a villager to keep the first seat hopeful.
engine::TestMatch two_towns(const engine::TestMatch::Adjust& adjust = in_plain_sight) {
    engine::TestMatch scene{110, 40, adjust};
    scene.place(kFirst, "town_centre", {8, 18});
    scene.spawn(kFirst, "villager", {6, 16});
    scene.place(kSecond, "town_centre", {98, 18});
    scene.stock(kFirst) = {};
    return scene;
}

/// A rich town with a barracks, a range and a stable, and room to grow.
void add_garrison_town(engine::TestMatch& scene) {
    scene.spawn(kFirst, "villager", {6, 26}, 30);
    scene.place(kFirst, "barracks", {16, 8});
    scene.place(kFirst, "archery_range", {21, 8});
    scene.place(kFirst, "stable", {26, 8});
    for (std::int32_t x = 1; x < 45; x += 3) {
        scene.place(kFirst, "house", {x, 1});
    }
    scene.stock(kFirst) = {{4'000, 4'000, 3'000, 600}};
}

/// The least and the greatest x of those who still live.
std::pair<std::int32_t, std::int32_t> span_of(const BotMatch& match,
                                              const std::vector<UnitId>& units) {
    std::pair span{INT32_MAX, 0};
    for (const UnitId unit : units) {
        if (match.world.units.contains(unit)) {
            const std::int32_t x = tile_of(match.world.position(unit)).x;
            span = {std::min(span.first, x), std::max(span.second, x)};
        }
    }
    return span;
}

TEST(BotConduct, AScatteredArmyGathersBeforeItStrikes) {
    engine::TestMatch scene = two_towns();
    std::vector<UnitId> army = scene.spawn(kFirst, "swordsman", {4, 34}, 20);
    std::ranges::copy(scene.spawn(kFirst, "swordsman", {40, 6}, 12), std::back_inserter(army));
    BotMatch match = played_by("hard", scene);
    ASSERT_TRUE(run_until(match, 4 * kMinute, [&] { return span_of(match, army).second > 90; }));
    EXPECT_GT(span_of(match, army).first, 74);
}

TEST(BotConduct, ItRetreatsFromALostFightAndEasyDoesNot) {
    for (const bool wary : {true, false}) {
        engine::TestMatch scene = two_towns();
        scene.world.tick = 13 * kMinute * engine::kTicksPerSecond;
        const auto army = scene.spawn(kFirst, "swordsman", {78, 20}, 8);
        scene.spawn(kSecond, "swordsman", {90, 20}, 24);
        BotMatch match = played_by(wary ? "normal" : "easy", scene);
        match.run_seconds(40);
        expect_no_faults(match);
        EXPECT_EQ(count_of(match, "swordsman"), wary ? 8 : 0);
        EXPECT_LT(span_of(match, army).second, 60);
    }
}

TEST(BotConduct, ItFightsOnWithAnArmyThatItFindsAbroadAndPassive) {
    engine::TestMatch scene = two_towns();
    scene.command({.type = engine::CommandType::SetStance,
                   .units = scene.spawn(kFirst, "swordsman", {88, 20}, 14),
                   .stance = engine::Stance::Passive});
    scene.spawn(kSecond, "villager", {93, 24}, 3);
    scene.run_ticks(2);
    BotMatch match = played_by("hard", scene);
    EXPECT_TRUE(
        run_until(match, kMinute, [&] { return match.world.players[kSecond].population == 0; }));
}

TEST(BotConduct, ItTrainsWhatBeatsTheArmyThatItHasSeen) {
    const auto spearmen_against = [](std::string_view kind) {
        engine::TestMatch scene = two_towns();
        add_garrison_town(scene);
        scene.spawn(kSecond, kind, {95, 30}, 30);
        BotMatch match = played_by("normal", scene);
        match.run_seconds(3 * kMinute);
        expect_no_faults(match);
        return count_of(match, "spearman");
    };
    EXPECT_GE(spearmen_against("knight"), 7);
    EXPECT_LE(spearmen_against("archer"), 2);
}

TEST(BotConduct, ItBringsEnginesAgainstWallsAndBreaksThrough) {
    engine::TestMatch scene = two_towns();
    add_garrison_town(scene);
    scene.spawn(kFirst, "archer", {22, 20}, 30);
    for (std::int32_t y = 0; y < 40; ++y) {
        scene.place(kSecond, "wall", {86, y});
    }
    BotMatch match = played_by("hard", scene);
    const engine::Tally& theirs = match.world.players[kSecond].tally;
    ASSERT_TRUE(run_until(match, 8 * kMinute, [&] { return theirs.buildings_lost > 0; }));
    EXPECT_GT(count_of(match, "ram"), 0);
}

TEST(BotConduct, ItWallsAPassAndLeavesItselfAGate) {
    engine::TestMatch scene = two_towns(explored);
    add_garrison_town(scene);
    for (std::int32_t y = 0; y < 40; ++y) {
        if (y < 16 || y > 24) {
            scene.deposit("tree", {32, y}, 5'000);
        }
    }
    BotMatch match = played_by("normal", scene);
    const auto can_enter = [&](engine::Seat seat) {
        return match.world.paths.connected({60, 20}, {7, 17}, seat);
    };
    ASSERT_TRUE(run_until(match, 6 * kMinute, [&] { return !can_enter(kSecond); }));
    match.run_seconds(kMinute);
    EXPECT_TRUE(can_enter(kFirst));
    EXPECT_GT(count_of(match, "wall"), 0);
}

TEST(BotConduct, HardRaidsAnUnguardedCamp) {
    engine::TestMatch scene = two_towns();
    scene.spawn(kFirst, "knight", {16, 20}, 5);
    scene.place(kSecond, "lumber_camp", {80, 4});
    scene.spawn(kSecond, "villager", {78, 6}, 4);
    BotMatch match = played_by("hard", scene);
    EXPECT_TRUE(run_until(match, 5 * kMinute,
                          [&] { return match.world.players[kSecond].population == 0; }));
}

TEST(BotConduct, HardAimsItsArchersAtTheWeakest) {
    engine::TestMatch scene = two_towns();
    scene.spawn(kFirst, "archer", {16, 20}, 9);
    const UnitId weakest = scene.spawn(kSecond, "skirmisher", {20, 20}, 4).back();
    scene.run_seconds(2);
    scene.world.units[weakest].hp = 8;
    Bot bot{level("hard"), 1};
    EXPECT_THAT(bot.think(scene.view(kFirst)).value(),
                testing::Contains(testing::Truly([&](const engine::Command& command) {
                    return command.target.unit == weakest && command.units.size() >= 3;
                })));
}

TEST(BotConduct, ItBuildsACampByFarWoodsWhenTheNearOnesAreGone) {
    engine::TestMatch scene = two_towns(explored);
    scene.spawn(kFirst, "villager", {6, 24}, 9);
    scene.deposit("tree", {6, 20}, 40);
    engine::TileRect::square({36, 16}, 6).each([&](Tile tile) { scene.deposit("tree", tile); });
    scene.stock(kFirst) = {{0, 150, 0, 0}};
    BotMatch match = played_by("normal", scene);
    EXPECT_TRUE(run_until(match, 5 * kMinute, [&] { return count_of(match, "lumber_camp") > 0; }));
}

TEST(BotConduct, ItJoinsTheAttackThatAnAllyFlares) {
    engine::TestMatch scene = two_towns([](engine::MatchSetup& setup) {
        in_plain_sight(setup);
        add_seat(setup, engine::Controller::Nobody).team = setup.seats[0].team = 1;
    });
    scene.place(engine::kGreen, "town_centre", {8, 2});
    const auto army = scene.spawn(kFirst, "swordsman", {22, 20}, 17);
    BotMatch match = played_by("hard", scene);
    match.run_seconds(kMinute);
    ASSERT_LT(span_of(match, army).second, 40);
    match.seat(engine::kGreen, {"ally.lua", "function think(_, orders) "
                                            "done = done or orders.flare({x = 99, y = 20}) end"});
    EXPECT_TRUE(run_until(match, 3 * kMinute, [&] { return span_of(match, army).first > 80; }));
}

void racing_for_a_wonder(engine::MatchSetup& setup) {
    setup.start_age = 3;
    setup.victory = engine::Victory::Wonder;
}

TEST(BotConduct, ItRazesAWonderThatWouldWin) {
    engine::TestMatch scene = two_towns(racing_for_a_wonder);
    scene.spawn(kFirst, "swordsman", {16, 20}, 10);
    const engine::BuildingId wonder = scene.place(kSecond, "wonder", {80, 2});
    BotMatch match = played_by("hard", scene);
    EXPECT_TRUE(
        run_until(match, 7 * kMinute, [&] { return !match.world.buildings.contains(wonder); }));
}

TEST(BotConduct, ItWinsByAWonderOfItsOwn) {
    engine::TestMatch scene = two_towns([](engine::MatchSetup& setup) {
        racing_for_a_wonder(setup);
        setup.treaty_ticks = 60 * kMinute * engine::kTicksPerSecond;
    });
    add_garrison_town(scene);
    scene.stock(kFirst) = {{20'000, 20'000, 12'000, 6'000}};
    BotMatch match = played_by("normal", scene);
    match.run_seconds(20 * kMinute);
    expect_no_faults(match);
    EXPECT_EQ(match.world.course.outcome.cause, engine::Outcome::Cause::Wonder);
    EXPECT_TRUE(match.won(kFirst));
}

TEST(BotConduct, ItResignsWhenItsTownIsRazedButNotToARaid) {
    for (const bool overrun : {true, false}) {
        engine::TestMatch scene =
            two_towns([](engine::MatchSetup& setup) { setup.victory = engine::Victory::Conquest; });
        scene.place(kFirst, "barracks", {30, 36});
        scene.spawn(kFirst, "villager", {6, 24}, 6);
        scene.spawn(kSecond, overrun ? "swordsman" : "knight", {16, 20}, overrun ? 40 : 4);
        BotMatch match = played_by("normal", scene);
        match.run_seconds(3 * kMinute);
        expect_no_faults(match);
        EXPECT_EQ(match.world.players[kFirst].standing,
                  overrun ? engine::Standing::Resigned : engine::Standing::Playing);
    }
}

} // namespace
} // namespace cohort::game
