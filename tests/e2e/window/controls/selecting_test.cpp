#include "tests/e2e/window/controls/village.hpp"

namespace cohort::test {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

TEST_F(Village, ClicksBoxesAndThePanelChooseWhoIsSelected) {
    ann.click(ann.at(villager()));
    EXPECT_THAT(selected_kinds(), ElementsAre("villager"));

    ann.drag({420, 120}, {1100, 480});
    EXPECT_THAT(selected_kinds(),
                UnorderedElementsAre("spearman", "spearman", "spearman", "archer"));
    ann.set_key(SDL_SCANCODE_LSHIFT, true);
    ann.click(ann.at(villager()));
    ann.click(ann.at(ann.units("spearman").front()));
    ann.set_key(SDL_SCANCODE_LSHIFT, false);
    EXPECT_THAT(selected_kinds(),
                UnorderedElementsAre("spearman", "spearman", "archer", "villager"));
    ann.screenshot("mixed");

    ann.right_click(ann.find("archer").centre());
    EXPECT_THAT(selected_kinds(), UnorderedElementsAre("spearman", "spearman", "villager"));
    ann.press("villager");
    EXPECT_THAT(selected_kinds(), ElementsAre("villager"));

    ann.double_click(ann.at(ann.units("spearman").front()));
    EXPECT_THAT(selected_kinds(), ElementsAre("spearman", "spearman", "spearman"));
}

TEST_F(Village, AGroupIsSelectedByItsNumberAndShownByTwoPresses) {
    ann.double_click(ann.at(ann.units("spearman").front()));
    ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_3);
    ann.tap(SDL_SCANCODE_H);
    const engine::Tile home = looked_at();
    EXPECT_THAT(selected_kinds(), ElementsAre("town_centre"));
    EXPECT_EQ(home, (engine::Tile{15, 22}));

    ann.tap(SDL_SCANCODE_3);
    EXPECT_EQ(ann.selection().size(), 3U);
    EXPECT_EQ(looked_at(), home);
    ann.tap(SDL_SCANCODE_3);
    EXPECT_LE(tiles_between(looked_at(), {23, 16}), 1);
}

TEST_F(Village, KeysFindIdleVillagersAndEachKindOfBuilding) {
    ann.tap(SDL_SCANCODE_PERIOD);
    const game::Selection first = ann.selection();
    ann.press("idle_villager");
    EXPECT_THAT(selected_kinds(), ElementsAre("villager"));
    EXPECT_NE(ann.selection(), first);
    ann.tap(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_PERIOD);
    EXPECT_THAT(selected_kinds(), ElementsAre("villager", "villager"));

    for (const auto& [key, kind] : {std::pair{SDL_SCANCODE_B, "barracks"},
                                    {SDL_SCANCODE_L, "stable"},
                                    {SDL_SCANCODE_E, "house"}}) {
        ann.tap(SDL_SCANCODE_LCTRL, key);
        EXPECT_THAT(selected_kinds(), ElementsAre(kind));
        EXPECT_TRUE(ann.buildings(kind).front().area.contains(looked_at())) << kind;
    }
}

TEST_F(Village, TabTurnsTheGridToTheNextKindOfBuilding) {
    ann.click(ann.at(15, 15));
    ann.set_key(SDL_SCANCODE_LSHIFT, true);
    ann.click(ann.at(20, 12));
    ann.set_key(SDL_SCANCODE_LSHIFT, false);
    for (const SDL_Scancode key : {SDL_SCANCODE_Q, SDL_SCANCODE_TAB, SDL_SCANCODE_Q}) {
        ann.tap(key);
    }
    let_orders_land();
    EXPECT_EQ(ann.buildings("barracks").front().production.queue.size(), 1U);
    EXPECT_EQ(ann.buildings("stable").front().production.queue.size(), 1U);
}

TEST_F(Village, AReboundKeyOrASideButtonDoesTheJob) {
    ann.hud().preferences.keys.bind(game::KeyAction::Home, {SDL_SCANCODE_AC_BACK});
    ann.tap(SDL_SCANCODE_H);
    EXPECT_TRUE(ann.selection().empty());
    ann.click({640, 300}, SDL_BUTTON_X1);
    EXPECT_THAT(selected_kinds(), ElementsAre("town_centre"));

    // The Ctrl that belongs to a key does not turn selecting a group into setting it.
    ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_1);
    ann.hud().preferences.keys.bind(game::KeyAction::Group,
                                    {.scancode = SDL_SCANCODE_J, .ctrl = true});
    select_soldiers();
    ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_J);
    EXPECT_THAT(selected_kinds(), ElementsAre("town_centre"));
}

} // namespace
} // namespace cohort::test
