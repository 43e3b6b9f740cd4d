#include "game/base/locale/languages.hpp"
#include "game/base/text/text.hpp"
#include "net/session/status.hpp"
#include "tests/e2e/player/menus.hpp"

namespace cohort::test {
namespace {

using testing::HasSubstr;

TEST(SettingsScreen, WhatIsChosenThereHoldsInTheNextMatchAfterARestart) {
    const Launch launch;
    {
        Player ann{{"--local"}, launch};
        ann.press("Settings");
        ann.fill("name", "Ann {} ##");
        ann.press("Sound");
        const game::Rect music = ann.find("music");
        ann.click({music.x + 1, music.centre().y});
        ann.press("Keys");
        ann.press("H");
        ann.tap(SDL_SCANCODE_J);
        ann.resize(1100, 650);
        ann.tap(SDL_SCANCODE_ESCAPE);
        ann.press("Quit");
        EXPECT_EQ(ann.quit(), 0);
    }
    EXPECT_EQ(settings_in(launch.home).volumes.music, 0);

    Player ann{{"play", "--ai", "idle"}, launch};
    ann.await_match();
    EXPECT_EQ(ann.window().size(), std::pair(1100, 650));
    EXPECT_EQ(ann.view().setup->seats[0].name, "Ann {} ##");
    ann.tap(SDL_SCANCODE_H);
    EXPECT_TRUE(ann.selection().empty());
    ann.tap(SDL_SCANCODE_J);
    EXPECT_FALSE(ann.selection().empty());

    ann.tap(SDL_SCANCODE_F10);
    ann.press("Settings");
    ann.press("name");
    ann.tap(SDL_SCANCODE_P);
    EXPECT_TRUE(ann.hud().status.paused_by) << "a typed letter acted as the key for Pause";
    ann.press("Controls");
    ann.press("Keep the mouse inside the window");
    ann.until([&] { return !settings_in(launch.home).controls.confine_cursor; });
}

TEST(SettingsScreen, EscapeFirstCancelsARebindingAndTheFullScreenKeyCannotBeTaken) {
    Player ann{{"--local"}};
    ann.press("Settings");
    ann.press("Keys");
    ann.press("H");
    ann.tap(SDL_SCANCODE_ESCAPE);
    ann.press("H");
    ann.tap(SDL_SCANCODE_F11);
    ann.await("kept for full screen");
    ann.press("H");
    ann.tap(SDL_SCANCODE_P);
    ann.await("Now without a key: Pause");
    ann.press("Restore defaults");
    ann.quit();
    EXPECT_TRUE(settings_in(ann.home()).controls.keys == game::KeyBindings{});
    EXPECT_TRUE(settings_in(ann.home()).window.full_screen);
}

TEST(SettingsScreen, FlagsOutrankTheSettingsAndLeaveThemAlone) {
    const std::string_view text = "name = 'Ann'\n[window]\nwidth = 1400\nheight = 800\n";
    Player bob{{"--local", "--name", "Bob", "--window", "1024x600"}, with_settings(text)};
    EXPECT_EQ(bob.window().size(), std::pair(1024, 600));
    bob.press("Single player");
    bob.await("Bob");
    bob.quit();
    EXPECT_EQ(bob.home()->read(kSettingsName), text);
}

TEST(SettingsScreen, ABrokenFileIsShownInADialogAndLogged) {
    Player ann{{"--local"}, with_settings("name = 'Ann'\n[volume\n")};
    ann.await("settings.toml:2:");
    EXPECT_TRUE(ann.sees("settings.broken.toml"));
    ann.screenshot("broken-settings");
    ann.press("OK");
    ann.await("Single player");
    EXPECT_THAT(ann.home()->read("data/cohort/cohort.log"), HasSubstr("settings.toml:2:"));
}

TEST(SettingsScreen, ADialogDoesNotHoldUpACommandThatNobodyAttends) {
    Player nobody{{"play", "--ai", "idle"}, with_settings("[volume\n")};
    nobody.await("settings.toml:1:");
    nobody.await_match();
    EXPECT_FALSE(nobody.sees("settings.toml"));
}

} // namespace
} // namespace cohort::test
