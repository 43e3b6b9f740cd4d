#include "tests/e2e/window/controls/village.hpp"

namespace cohort::test {
namespace {

using namespace std::chrono_literals;
using testing::IsEmpty;
using testing::SizeIs;

class PausedVillage : public Village {
protected:
    void pause() {
        ann.tap(SDL_SCANCODE_P);
        ann.await("Paused");
    }
    void resume() {
        ann.press("Resume");
        let_orders_land();
    }
    /// The first icon below the job in hand.
    [[nodiscard]] game::Point waiting_stack() const {
        const game::Rect panel = ann.hud().layout.selection;
        return {panel.x + 328, panel.y + 73};
    }
    [[nodiscard]] std::int32_t food() const { return ann.view().me.stock[engine::Resource::Food]; }
};

TEST_F(PausedVillage, FourClicksOnTheVillagersCancelFourVillagers) {
    ann.tap(SDL_SCANCODE_H);
    ann.tap(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_Q);
    ann.press("quilted_coats");
    let_orders_land();
    pause();
    const std::int32_t before = food();
    for (int click = 0; click < 4; ++click) {
        ann.click(waiting_stack());
    }
    ann.frames();
    EXPECT_EQ(food(), before + 4 * 50);
    EXPECT_THAT(town_centre().queue, SizeIs(2));

    resume();
    ASSERT_THAT(ann.view().waiting, IsEmpty());
    ASSERT_THAT(town_centre().queue, SizeIs(2));
    EXPECT_TRUE(town_centre().queue.front().unit);
    EXPECT_TRUE(town_centre().queue.back().technology);
}

TEST_F(PausedVillage, WhatIsOrderedInAPauseCanBeTakenBackInIt) {
    pause();
    ann.tap(SDL_SCANCODE_H);
    ann.tap(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_Q);
    ann.frames();
    EXPECT_TRUE(ann.sees("1750"));
    ann.set_key(SDL_SCANCODE_LSHIFT, true);
    ann.click(waiting_stack());
    ann.set_key(SDL_SCANCODE_LSHIFT, false);
    for (int press = 0; press < 2; ++press) {
        ann.tap(SDL_SCANCODE_LALT, SDL_SCANCODE_Q);
        ann.tap(SDL_SCANCODE_B);
        ann.frames();
    }

    resume();
    EXPECT_THAT(town_centre().queue, SizeIs(1));
    EXPECT_FALSE(town_centre().repeat);
    EXPECT_FALSE(ann.view().me.bell_rung);
}

TEST_F(PausedVillage, TheIdleKeyPassesOverAVillagerWhoHasBeenGivenWork) {
    pause();
    for (const engine::Tile tile : {engine::Tile{17, 26}, {22, 23}}) {
        ann.tap(SDL_SCANCODE_H);
        ann.tap(SDL_SCANCODE_PERIOD);
        ann.right_click(ann.at(tile));
        ann.frames();
    }
    resume();
    for (const engine::UnitView& unit : ann.units("villager")) {
        EXPECT_FALSE(unit.idle);
    }
}

TEST_F(PausedVillage, EachClickOnAGarrisonLetsAnotherOut) {
    ann.tap(SDL_SCANCODE_H);
    ann.tap(SDL_SCANCODE_B);
    ann.until([&] { return ann.view().sheltered.size() == 2; });
    pause();
    for (int click = 0; click < 2; ++click) {
        ann.click(waiting_stack() - game::Point{0, 40});
        ann.frames();
    }
    resume();
    EXPECT_THAT(ann.view().sheltered, IsEmpty());
}

TEST_F(PausedVillage, AQuickSaveComesBackPausedWithItsOrdersGroupsAndBookmarks) {
    pause();
    select_soldiers();
    const game::Selection soldiers = ann.selection();
    ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_3);
    ann.tap(SDL_SCANCODE_H);
    const engine::Tile marked = looked_at();
    ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_F6);
    ann.tap(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_Q);
    const engine::Tick saved = ann.view().tick;
    ann.tap(SDL_SCANCODE_F9);
    ann.await("Saved as “Quick save”.");
    resume();

    ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_F9);
    ann.await("Loaded and paused");
    ann.wait(2s);
    EXPECT_THAT(ann.clipped(), IsEmpty());
    EXPECT_EQ(ann.view().tick, saved);
    EXPECT_EQ(food(), 1750);
    ann.tap(SDL_SCANCODE_3);
    EXPECT_EQ(ann.selection(), soldiers);
    ann.hud().camera.look_at({50, 50});
    ann.tap(SDL_SCANCODE_F6);
    EXPECT_EQ(looked_at(), marked);

    resume();
    EXPECT_THAT(ann.view().waiting, IsEmpty());
    EXPECT_THAT(town_centre().queue, SizeIs(5));
    EXPECT_EQ(food(), 1750);
}

} // namespace
} // namespace cohort::test
