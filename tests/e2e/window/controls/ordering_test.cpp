#include "tests/e2e/window/controls/village.hpp"

namespace cohort::test {
namespace {

using namespace std::chrono_literals;
using engine::OrderType;
using testing::SizeIs;

TEST_F(Village, ARightClickOnAFarmGathersAndTheBarCountsTheWork) {
    ann.click(ann.at(villager()));
    ann.right_click(ann.at(17, 26));
    let_orders_land();
    EXPECT_EQ(villager().order.type, OrderType::Gather);

    ann.until([&] { return ann.view().me.stock[engine::Resource::Food] > 2000; });
    ann.wait(2s);
    ann.tap(SDL_SCANCODE_ESCAPE);
    ann.press("food");
    EXPECT_TRUE(ann.sees("Villagers at work: 1"));
    EXPECT_TRUE(ann.sees("Gathered in the last minute: 1"));
    EXPECT_TRUE(ann.selection().contains(villager().id));
}

TEST_F(Village, ShiftQueuesWaypointsEvenInAPause) {
    ann.tap(SDL_SCANCODE_P);
    let_orders_land();
    const engine::Tick paused_at = ann.view().tick;
    ann.click(ann.at(villager()));
    ann.set_key(SDL_SCANCODE_LSHIFT, true);
    for (const engine::Tile tile : {engine::Tile{22, 23}, {26, 22}, {27, 19}}) {
        ann.right_click(ann.at(tile));
    }
    ann.wait(1s);
    ann.screenshot("paused");
    ann.set_key(SDL_SCANCODE_LSHIFT, false);
    EXPECT_EQ(ann.view().tick, paused_at);
    EXPECT_THAT(ann.view().waiting, SizeIs(3));
    ann.tap(SDL_SCANCODE_H);
    ann.tap(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_Q);
    EXPECT_EQ(ann.hud().commander.grid(ann.view()).front()->queued, 5);

    ann.press("Resume");
    let_orders_land();
    EXPECT_THAT(villager().queued, SizeIs(2));
    EXPECT_EQ(ann.hud().commander.grid(ann.view()).front()->queued, 5);
    ann.until([&] { return villager().idle; });
    EXPECT_EQ(engine::tile_of(villager().position), (engine::Tile{27, 19}));
}

TEST_F(Village, ARightDragLaysOutALine) {
    ann.double_click(ann.at(ann.units("spearman").front()));
    ann.move_to(ann.at(26, 17));
    ann.set_button(SDL_BUTTON_RIGHT, true);
    ann.frames(10);
    ann.move_to(ann.at(26, 23));
    ann.screenshot("line");
    ann.set_button(SDL_BUTTON_RIGHT, false);
    ann.wait(12s);

    std::set<int> rows;
    for (const engine::UnitId id : ann.selection().units) {
        const engine::Tile tile = engine::tile_of(ann.view().find(id)->position);
        EXPECT_EQ(tile.x, 26);
        rows.insert(tile.y);
    }
    EXPECT_THAT(rows, testing::ElementsAre(17, 20, 23));
}

TEST_F(Village, ARefusedSpotSaysWhyAndAWallIsDragged) {
    ann.click(ann.at(villager()));
    ann.tap(SDL_SCANCODE_Q);
    ann.press("house");
    ann.click(ann.at(16, 21));
    EXPECT_TRUE(ann.sees("in the way")) << testing::PrintToString(ann.texts());
    ann.screenshot("refused");
    ann.click(ann.at(22, 23));
    let_orders_land();
    EXPECT_THAT(ann.buildings("house"), SizeIs(3));

    ann.tap(SDL_SCANCODE_W);
    ann.press("wall");
    ann.drag(ann.at(27, 17), ann.at(27, 23));
    let_orders_land();
    EXPECT_THAT(ann.buildings("wall"), SizeIs(7));
}

TEST_F(Village, ShiftTrainsFiveAndAltRepeatsUntilTheHousesAreFull) {
    ann.tap(SDL_SCANCODE_H);
    ann.tap(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_Q);
    ann.right_click(ann.at(19, 24));
    let_orders_land();
    EXPECT_THAT(town_centre().queue, SizeIs(5));
    EXPECT_TRUE(town_centre().rally);

    ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_B);
    ann.tap(SDL_SCANCODE_LALT, SDL_SCANCODE_Q);
    ann.tap(SDL_SCANCODE_H);
    ann.tap(SDL_SCANCODE_LALT, SDL_SCANCODE_Q);
    ann.await("Villager ready");
    ann.hover("villager");
    ann.screenshot("training");
    ann.await("You need more houses.");
    EXPECT_GT(ann.units("villager").size(), 7U);
}

TEST_F(Village, TooltipsGiveTheCostWhatIsMissingAndTheCounters) {
    ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_L);
    ann.hover("knight");
    EXPECT_THAT(ann.texts(), testing::Contains(testing::ContainsRegex("Beware of: .*Spearman")));

    ann.click(ann.at(villager()));
    ann.tap(SDL_SCANCODE_W);
    ann.hover("castle");
    ann.screenshot("tooltip");
    EXPECT_TRUE(ann.sees("more stone")) << testing::PrintToString(ann.texts());

    ann.tap(SDL_SCANCODE_ESCAPE);
    ann.tap(SDL_SCANCODE_COMMA);
    ann.hover("spearman");
    EXPECT_TRUE(ann.sees("Extra damage: cavalry"));
}

TEST_F(Village, TheTechnologyTreeLocksWhatHasNoBuildingYetAndHasALegend) {
    ann.tap(SDL_SCANCODE_F2);
    ann.hover("spearman");
    EXPECT_TRUE(ann.sees("Extra damage: cavalry"));
    EXPECT_FALSE(ann.sees(" first"));
    ann.hover("ram");
    EXPECT_TRUE(ann.sees("Build this first: Siege Workshop."))
        << testing::PrintToString(ann.texts());
    EXPECT_TRUE(ann.sees("Open to you now") && ann.sees("Locked"));
    ann.screenshot("tree");
}

} // namespace
} // namespace cohort::test
