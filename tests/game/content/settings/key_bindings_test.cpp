#include "game/content/settings/key_bindings.hpp"

#include <set>

#include <SDL_scancode.h>
#include <gtest/gtest.h>

namespace cohort::game {
namespace {

TEST(Keys, EveryActionHasAKeyAndANameOfItsOwn) {
    const KeyBindings keys;
    std::set<std::string> ids;
    for (int index = 0; index < kKeyActions; ++index) {
        const KeyAction action = KeyAction::Grid + index;
        EXPECT_EQ(keys.action(keys.chord(action)), action) << action_id(action);
        EXPECT_EQ(parse_chord(chord_text(keys.chord(action))), keys.chord(action));
        EXPECT_TRUE(ids.insert(action_id(action)).second);
    }
}

TEST(Keys, TheGridFollowsTheKeyboardsRows) {
    const KeyBindings keys;
    EXPECT_EQ(keys.action({SDL_SCANCODE_Q}), KeyAction::Grid);
    EXPECT_EQ(keys.action({SDL_SCANCODE_A}), KeyAction::Grid + 5);
    EXPECT_EQ(keys.action({SDL_SCANCODE_B}), KeyAction::Grid + 14);
    EXPECT_EQ(keys.action({SDL_SCANCODE_F10}), KeyAction::Menu);
}

TEST(Keys, CtrlSetsGroupsButDoesNotPressTheGrid) {
    const KeyBindings keys;
    EXPECT_EQ(keys.action({.scancode = SDL_SCANCODE_3, .ctrl = true}), KeyAction::Group + 2);
    EXPECT_EQ(keys.action({.scancode = SDL_SCANCODE_F5, .ctrl = true}), KeyAction::Bookmark);
    EXPECT_EQ(keys.action({.scancode = SDL_SCANCODE_B, .ctrl = true}), KeyAction::GoTo);
    EXPECT_EQ(keys.action({.scancode = SDL_SCANCODE_Q, .ctrl = true}), std::nullopt);
}

TEST(Keys, TakingAKeyLeavesItsOldActionWithoutOne) {
    KeyBindings keys;
    EXPECT_EQ(keys.bind(KeyAction::Pause, {SDL_SCANCODE_H}), KeyAction::Home);
    EXPECT_EQ(keys.action({SDL_SCANCODE_H}), KeyAction::Pause);
    EXPECT_EQ(keys.action({SDL_SCANCODE_P}), std::nullopt);
    EXPECT_EQ(keys.chord(KeyAction::Home), Chord{});
    EXPECT_EQ(keys.action({}), std::nullopt);
}

TEST(Keys, AChordThatNamesNoKeyIsRefused) {
    EXPECT_EQ(parse_chord("Ctrl+Banana"), std::nullopt);
    EXPECT_EQ(parse_chord("Ctrl+"), std::nullopt);
    EXPECT_EQ(parse_chord(""), Chord{});
}

} // namespace
} // namespace cohort::game
