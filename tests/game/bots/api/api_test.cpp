#include <gmock/gmock.h>

#include "game/bots/api/api.hpp"
#include "game/bots/bot.hpp"
#include "tests/engine/support/test_match.hpp"

namespace cohort::game {
namespace {

using engine::CommandType;
using engine::kBlue;
using engine::kRed;
using testing::ElementsAre;
using testing::HasSubstr;

/// Blue's town centre and a villager in the west; a red knight in sight and a red town in the fog.
struct BotApi : testing::Test {
    Result<std::vector<engine::Command>> think(const std::string& body) const {
        return Bot{{"mine.lua", "function think(view, orders) " + body + " end"}, 1}.think(
            match.view(kBlue));
    }
    /// Why the script's assertions failed, if they did.
    [[nodiscard]] std::string fault(const std::string& body) const {
        const auto commands = think(body);
        return commands ? "" : commands.error().message;
    }
    void obey(const std::string& body) {
        const auto commands = think(body);
        ASSERT_TRUE(commands) << commands.error().message;
        for (engine::Command command : *commands) {
            command.seat = kBlue;
            match.command(command);
        }
        match.run_ticks(2);
    }

    engine::TestMatch match{64, 32};
    engine::BuildingId centre = match.place(kBlue, "town_centre", {8, 8});
    engine::UnitId villager = match.spawn(kBlue, "villager", {13, 10});
    engine::UnitId knight = match.spawn(kRed, "knight", {16, 12});
    engine::BuildingId hidden = match.place(kRed, "town_centre", {50, 8});
};

struct BotCancel : BotApi {
    BotCancel() {
        match.stock(kBlue) = {{5'000, 5'000, 5'000, 5'000}};
        obey(R"(orders.train(view.buildings, 'villager', 2)
                orders.research(view.buildings, 'quilted_coats')
                orders.train(view.buildings, 'villager'))");
    }
    /// A letter for each job: V for a villager, T for a technology.
    [[nodiscard]] std::string queue() const {
        std::string letters;
        for (const engine::Job& job : match.world.buildings[centre].production.queue) {
            letters += job.unit ? 'V' : 'T';
        }
        return letters;
    }
};

TEST_F(BotCancel, TakesTheJobThatTheBotSawThoughAnotherFinishesMeanwhile) {
    engine::Command late = think("orders.cancel(view.buildings, 3)").value().at(0);
    ASSERT_TRUE(match.run_until([&] { return queue() == "VTV"; }, 60));
    late.seat = kBlue;
    match.command(late);
    match.run_ticks(1);
    EXPECT_EQ(queue(), "VV");
}

TEST_F(BotCancel, SeveralInOneThoughtCountPlacesAsTheyWereSeen) {
    obey(R"(orders.train(view.buildings, 'villager')
            orders.cancel(view.buildings, 2)
            orders.cancel(view.buildings, 1))");
    EXPECT_EQ(queue(), "TVV");
    obey("orders.cancel(view.buildings, 1) orders.cancel(view.buildings, 2)");
    EXPECT_EQ(queue(), "V");
}

TEST_F(BotCancel, TheSamePlaceAgainTakesTheNextAndAnUnseenJobCanBeTakenToo) {
    obey("for _ = 1, 4 do orders.cancel(view.buildings) end");
    EXPECT_EQ(queue(), "");
    obey("orders.train(view.buildings, 'villager', 2) orders.cancel(view.buildings, 2)");
    EXPECT_EQ(queue(), "V");
}

TEST_F(BotApi, TheViewShowsWhatTheSeatSeesAndNoMore) {
    match.spawn(kRed, "archer", {48, 20});
    match.deposit("gold", {45, 20});
    match.stock(kBlue)[engine::Resource::Wood] = 77;
    EXPECT_EQ(fault(R"(
        assert(view.seat == 1 and view.width == 64 and view.stock.wood == 77)
        assert(view.population == 1 and view.housing == 10)
        local villager, centre = view.units[1], view.buildings[1]
        assert(#view.units == 1 and villager.kind == 'villager' and villager.idle)
        assert(villager.x == 13.5 and centre.x == 10 and centre.finished and #centre.queue == 0)
        assert(villager.id ~= centre.id)
        assert(#view.enemy_units == 1 and view.enemy_units[1].kind == 'knight')
        assert(view.enemy_units[1].order == nil and view.seats[2].stock == nil)
        assert(#view.enemy_buildings == 0 and #view.deposits('gold') == 0)
        assert(view.fog(centre) == 'visible' and view.fog({x = 50, y = 9}) == 'unexplored')
        assert(view.walk(villager) == 1 and view.walk({x = 50, y = 20}) == nil))"),
              "");
}

TEST_F(BotApi, TheRulesShowTheSeatsOwnNumbersAsTheyChange) {
    Bot bot{{"mine.lua", R"(function think(view)
        local hp = view.rules.units.villager.hp
        assert(not before or hp > before, 'stale')
        assert(view.rules.technologies.quilted_coats.improves.villager)
        assert(view.rules.buildings.mill.drop_off.food and not view.rules.units.warden.available)
        before = hp
    end)"},
            1};
    ASSERT_TRUE(bot.think(match.view(kBlue)));
    match.learn(kBlue, "quilted_coats");
    EXPECT_TRUE(bot.think(match.view(kBlue)));
    EXPECT_THAT(bot.think(match.view(kBlue)).error().message, HasSubstr("stale"));
}

TEST_F(BotApi, CanSaysWhatIsLacking) {
    match.stock(kBlue) = {{0, 100, 0, 0}};
    EXPECT_EQ(fault(R"(
        local function lack(kind) return select(2, view.can(kind)) end
        assert(view.can('house') and lack('house') == nil)
        assert(lack('villager') == 'resources' and lack('farm') == 'building')
        assert(lack('castle') == 'age' and lack('age_2') == 'age_buildings')
        assert(lack('dragon') == 'unavailable'))"),
              "");
}

TEST_F(BotApi, OrdersTakeThingsIdsAndLists) {
    const auto commands = think(R"(
        local villager = view.units[1]
        orders.move(villager, {x = 1e30, y = -5}, true)
        orders.attack({villager.id, villager}, view.enemy_units[1])
        orders.train(view.buildings, 'villager', 3)
        assert(orders.stop({}) == false)
        orders.resign())");
    ASSERT_TRUE(commands) << commands.error().message;
    ASSERT_EQ(commands->size(), 4U);
    const std::vector<engine::Command>& given = *commands;
    EXPECT_EQ(tile_of(given[0].point), (engine::Tile{63, 0}));
    EXPECT_TRUE(given[0].queued);
    EXPECT_THAT(given[1].units, ElementsAre(villager));
    EXPECT_EQ(given[1].target.unit, knight);
    EXPECT_THAT(given[2].buildings, ElementsAre(centre));
    EXPECT_EQ(given[2].amount, 3);
    EXPECT_EQ(given[3].type, CommandType::Resign);
}

TEST_F(BotApi, ABadArgumentIsNamed) {
    EXPECT_THAT(fault("orders.train(view.buildings, 'dragon')"), HasSubstr("'dragon'"));
    EXPECT_THAT(fault("orders.move(view.units, {x = 0/0, y = 1})"), HasSubstr("x and y"));
    EXPECT_THAT(fault("orders.move(nil, view.home)"), HasSubstr("unit or building"));
    EXPECT_THAT(fault("orders:stop(view.units)"), HasSubstr("with a dot"));
    EXPECT_THAT(fault("orders.attack(view.units, view.home)"), HasSubstr("unit or building"));
    EXPECT_THAT(fault("orders.sell('cheese')"), HasSubstr("food wood gold stone"));
    EXPECT_THAT(fault("orders.tribute(9, 'food', 1)"), HasSubstr("from 1 to 8"));
}

TEST_F(BotApi, OneCallGivesOnlySoManyOrders) {
    EXPECT_EQ(think("for _ = 1, 999 do orders.stop(view.units) end").value().size(),
              kMaxOrdersPerThink);
}

TEST_F(BotApi, SitesCanBeBuiltOnAndKeepApart) {
    match.stock(kBlue) = {{0, 1'000, 0, 0}};
    obey(R"(for _, kind in ipairs({'house', 'barracks', 'house'}) do
                orders.build(view.units, kind, view.find_site(kind, view.buildings[1]))
            end)");
    const engine::View view = match.view(kBlue);
    ASSERT_EQ(view.buildings.size(), 4U);
    for (const engine::BuildingView& a : view.buildings) {
        for (const engine::BuildingView& b : view.buildings) {
            EXPECT_TRUE(a.id == b.id || !a.area.grown(1).overlaps(b.area));
        }
    }
}

TEST_F(BotApi, DepositsComeNearestFirstAndOnlyIfTheyCanBeReached) {
    match.deposit("gold", {10, 16});
    match.deposit("gold", {6, 10});
    match.deposit("stone", {10, 4});
    for (const engine::Tile side : {engine::Tile{9, 4}, {11, 4}, {10, 3}, {10, 5}}) {
        match.deposit("tree", side);
    }
    EXPECT_EQ(fault(R"(
        local gold = view.deposits('gold')
        assert(#gold == 2 and gold[1].x == 6.5 and gold[1].haul == 1.5 and gold[2].y == 16.5)
        assert(#view.deposits('stone') == 0 and #view.deposits('wood') > 0))"),
              "");
}

TEST_F(BotApi, EventsSayWhatKindOfThingTheyBefell) {
    ASSERT_TRUE(match.run_until([&] { return !match.world.units.contains(villager); }, 60));
    EXPECT_EQ(fault(R"(
        local death
        for _, event in ipairs(view.events) do death = event.type == 'died' and event or death end
        assert(death.kind == 'villager' and death.seat == 1 and death.by == 2)
        assert(view.time_limit == nil))"),
              "");
}

TEST(BotMapAnalysis, ASiteKeepsWithinTheWallsUnlessItIsWantedOutside) {
    engine::TestMatch match{40, 16,
                            [](engine::MatchSetup& setup) { setup.reveal = engine::Reveal::All; }};
    match.place(kBlue, "town_centre", {12, 6});
    for (std::int32_t y = 0; y < 16; ++y) {
        match.place(kBlue, y == 2 ? "gate" : "wall", {20, y});
    }
    Bot bot{{"mine.lua", R"(function think(view)
        assert(view.find_site('barracks', {x = 19, y = 8}).x < 20, 'outside')
        assert(view.find_site('barracks', {x = 23, y = 8}).x > 20, 'inside')
    end)"},
            1};
    const auto commands = bot.think(match.view(kBlue));
    EXPECT_TRUE(commands) << commands.error().message;
}

TEST(BotMapAnalysis, NoSiteClosesAPassAndTheWayLeadsThroughIt) {
    engine::TestMatch match{R"(
terrain = """
........@@@@@@........
........@@@@@@........
........@@@@@@........
........@@@@@@........
........@@@@@@........
......................
......................
........@@@@@@........
"""
)",
                            [](engine::MatchSetup& setup) { setup.reveal = engine::Reveal::All; }};
    match.spawn(kBlue, "villager", {1, 1});
    Bot bot{{"mine.lua", R"(function think(view)
        local site = view.find_site('mill', {x = 11, y = 6})
        assert(site.x < 8 or site.x > 14, 'in the pass')
        local midway = view.waypoint({x = 20, y = 1}, 14)
        assert(view.walk(midway) == 14 and midway.y > 5 and midway.x > 8 and midway.x < 14)
        assert(view.frontier(view.home) == nil)
        local wall = view.find_wall({x = 1, y = 1}, 5, 18)
        assert(#wall == 1 and #wall[1] == 2 and wall[1][1].y + wall[1][2].y == 12, 'across the pass')
        assert(view.find_wall({x = 1, y = 1}, 5, 18, 1) == nil)
    end)"},
            1};
    const auto commands = bot.think(match.view(kBlue));
    EXPECT_TRUE(commands) << commands.error().message;
}

} // namespace
} // namespace cohort::game
