#include <SDL_keyboard.h>

#include "tests/e2e/player/menus.hpp"

namespace cohort::test {
namespace {

TEST(SoloSetup, IsRememberedWithThePlayersOwnScript) {
    const Launch launch;
    std::filesystem::create_directory(*launch.home / "bots");
    launch.home->write("bots/mine.lua", "function think(view, orders) end");
    launch.home->write("bots/empty.lua", "");
    {
        Player ann{{"--local"}, launch};
        ann.press("Single player");
        choose(ann, "Plains", "River");
        choose(ann, "team", "Team 8");
        ann.press("Add a bot");
        choose(ann, "level", "Your own script…", 1);
        // The path is typed with no click first, and so is the next after it.
        for (const std::string& path : {launch.home->path().string(), std::string{"bots"}}) {
            ann.frames(4);
            ann.write(path);
            ann.tap(SDL_SCANCODE_RETURN);
        }
        EXPECT_TRUE(ann.sees("mine.lua"));
        ann.press("Up");
        ann.press("bots/");
        ann.press("empty.lua");
        ann.await("is empty");
        ann.screenshot("script-picker");
        ann.press("mine.lua");
        ann.press("Back");
    }
    launch.home->write("bots/mine.lua", "function think(view, orders)\n error('oops') end");

    Player ann{{"--local"}, launch};
    ann.press("Single player");
    ann.press("Start");
    ann.await_match();
    const engine::MatchSetup setup = *ann.view().setup;
    EXPECT_EQ(setup.map, engine::MapType::River);
    ASSERT_EQ(setup.seats.size(), 3U);
    EXPECT_EQ(setup.seats[0].team, 8);
    EXPECT_EQ(setup.seats[1].bot, "normal");
    EXPECT_EQ(setup.seats[2].bot, "mine.lua");
    ann.await("mine.lua:2");
}

TEST(SoloSetup, EscapeClosesThePickerBeforeTheScreenAndAMissingScriptIsNamed) {
    Player ann{{"--local"}, with_settings("scripts = ['/nowhere/gone.lua']")};
    ann.press("Single player");
    choose(ann, "level", "gone.lua");
    ann.await("/nowhere/gone.lua");
    ann.until([] { return SDL_IsTextInputActive() == SDL_TRUE; });
    ann.tap(SDL_SCANCODE_ESCAPE);
    ann.await("Normal bot");
    EXPECT_FALSE(ann.sees("Choose a bot's script"));
    ann.tap(SDL_SCANCODE_ESCAPE);
    ann.await("Tutorial");
}

} // namespace
} // namespace cohort::test
