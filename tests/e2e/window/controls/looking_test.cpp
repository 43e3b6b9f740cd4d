#include "tests/e2e/window/controls/village.hpp"

namespace cohort::test {
namespace {

TEST_F(Village, EdgesArrowsTheMiddleButtonAndATouchpadScroll) {
    const auto moved_by = [&](const std::function<void()>& scroll) {
        const game::Point before = ann.hud().camera.origin();
        scroll();
        return ann.hud().camera.origin() - before;
    };
    const auto hold_up = [&] { ann.tap(SDL_SCANCODE_UP); };
    const game::Point usual = moved_by(hold_up);
    EXPECT_LT(usual.y, -10);
    ann.hud().preferences.scroll_speed = 2;
    EXPECT_NEAR(moved_by(hold_up).y, 2 * usual.y, 2);

    EXPECT_GT(moved_by([&] { ann.move_to({1279, 300}); }).x, 20);
    EXPECT_EQ(moved_by([&] { ann.drag({600, 300}, {660, 260}, SDL_BUTTON_MIDDLE); }),
              (game::Point{-60, 40}));
    EXPECT_LT(moved_by([&] { ann.wheel(-0.5F, 0.1F); }).x, -20);
    ann.hud().preferences.wheel_scrolls = true;
    EXPECT_GT(moved_by([&] { ann.wheel(0, -0.5F); }).y, 20);
}

TEST_F(Village, TheWheelZoomsAboutTheMouseAndABookmarkLeadsBack) {
    ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_F6);
    const game::Point mouse = ann.at(25, 15);
    ann.move_to(mouse);
    ann.wheel(0, 2);
    EXPECT_EQ(ann.hud().camera.zoom(), 1.5F);
    EXPECT_LT(length(ann.at(25, 15) - mouse), 2);
    EXPECT_NE(looked_at(), (engine::Tile{20, 20}));
    ann.tap(SDL_SCANCODE_F6);
    EXPECT_EQ(looked_at(), (engine::Tile{20, 20}));
}

TEST_F(Village, TheWheelZoomsAboutTheMiddleUntilTheMouseHasMoved) {
    ann.wheel(0, 2);
    EXPECT_EQ(ann.hud().camera.zoom(), 1.5F);
    EXPECT_EQ(looked_at(), (engine::Tile{20, 20}));
}

TEST_F(Village, NewGroundIsSketchedAndSpritesAreStretchedUntilFramesHaveTimeForThem) {
    std::ignore = ann.picture();
    EXPECT_GT(ann.stand_ins().ground_chunks, 0);
    EXPECT_EQ(ann.stand_ins().sprites, 0);

    ann.wheel(0, 2);
    EXPECT_GT(ann.stand_ins().sprites, 0);
    const game::Image rough = ann.picture();
    EXPECT_FALSE(ann.finished_picture() == rough);
}

TEST_F(Village, TheMinimapTakesLooksOrdersAndSignals) {
    const game::Point middle = ann.hud().layout.minimap.centre();
    select_soldiers();
    ann.right_click(middle);
    let_orders_land();
    EXPECT_LE(tiles_between(engine::tile_of(ann.units("archer").front().order.point), {32, 32}), 2);

    ann.set_key(SDL_SCANCODE_LALT, true);
    ann.click(middle);
    ann.set_key(SDL_SCANCODE_LALT, false);
    ann.await("signals a place");
    EXPECT_EQ(looked_at(), (engine::Tile{20, 20}));
    ann.click(middle);
    EXPECT_LE(tiles_between(looked_at(), {32, 32}), 1);
}

TEST_F(Village, SpaceGoesToTheAttackAndAgainToTheAlertBefore) {
    ann.tap(SDL_SCANCODE_H);
    ann.tap(SDL_SCANCODE_Q);
    ann.await("under attack");
    ann.tap(SDL_SCANCODE_SPACE);
    EXPECT_LE(tiles_between(looked_at(), {25, 15}), 5);
    ann.tap(SDL_SCANCODE_SPACE);
    EXPECT_LE(tiles_between(looked_at(), {15, 22}), 3);
}

TEST_F(Village, TheNetOverlayLeavesWhatTheCameraLooksAtInSight) {
    ann.tap(SDL_SCANCODE_F3);
    ann.tap(SDL_SCANCODE_PERIOD);
    ann.tap(SDL_SCANCODE_ESCAPE);
    ann.screenshot("overlay");
    ann.click(ann.at(villager()));
    EXPECT_THAT(selected_kinds(), testing::ElementsAre("villager"));
}

TEST_F(Village, AMatchIsSpedUpAndResignedAndEndsInGraphs) {
    ann.tap(SDL_SCANCODE_EQUALS);
    let_orders_land();
    const engine::Tick before = ann.view().tick;
    ann.wait(std::chrono::seconds{20});
    EXPECT_NEAR(ann.view().tick - before, 25 * engine::kTicksPerSecond, 5);

    ann.tap(SDL_SCANCODE_F10);
    ann.press("Resign");
    ann.press("Resign");
    ann.await("Defeat");
    ann.press("Graphs");
    for (const char* graph : {"Score", "Resources gathered", "Army"}) {
        ann.press(graph);
        EXPECT_THAT(ann.clipped(), testing::IsEmpty()) << graph;
    }
    ann.screenshot("graphs");
    ann.press("Leave");
    ann.until([&] { return !ann.running(); });
    EXPECT_EQ(ann.quit(), 0);
}

} // namespace
} // namespace cohort::test
