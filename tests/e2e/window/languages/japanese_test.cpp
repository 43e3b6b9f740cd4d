#include <SDL_events.h>
#include <gmock/gmock.h>
#include <imgui.h>

#include "game/base/files/folders.hpp"
#include "game/base/text/text.hpp"
#include "game/platform/fonts.hpp"
#include "tests/e2e/player/player.hpp"

namespace cohort::test {
namespace {

using game::tr;
using testing::HasSubstr;
using testing::IsEmpty;

/// What an input method sends while the player is still choosing.
void compose(Player& player, const char* draft, int mark, int marked) {
    SDL_Event event{.edit = {.type = SDL_TEXTEDITING, .start = mark, .length = marked}};
    SDL_utf8strlcpy(event.edit.text, draft, sizeof event.edit.text);
    SDL_PushEvent(&event);
    player.frames();
}

/// What is clipped, and what is shown in English though it has a translation.
std::vector<std::string> flaws(const Player& player) {
    std::vector<std::string> found = player.clipped();
    for (const std::string& text : player.texts()) {
        if (text != tr(text.c_str()) && player.sees(text)) {
            found.push_back("in English: " + text);
        }
    }
    return found;
}

TEST(Japanese, ComesFromTheLocaleOrTheSettingsOrTheFlag) {
    const Launch in_japan{.environment = {{"LANG", "ja_JP.UTF-8"}}};
    {
        Player ann{{"--local"}, in_japan};
        ann.press("設定");
        ann.press("language");
        ann.press("English");
        ann.await("Interface size");
    }
    EXPECT_TRUE(Player({"--local"}, in_japan).sees("Single player"));
    EXPECT_TRUE(Player({"--local", "--lang", "ja"}, in_japan).sees("ひとりで遊ぶ"));
}

TEST(Japanese, ReachesTheCommandLineToo) {
    Game mistyped{{"play", "--seed", "x", "--lang", "ja"}};
    EXPECT_EQ(mistyped.wait(), 2);
    EXPECT_THAT(mistyped.errors(), HasSubstr("整数を指定してください"));
    Game unknown{{"play", "--headless", "--lang", "xx"}};
    EXPECT_EQ(unknown.wait(), 2);
    EXPECT_THAT(unknown.errors(), HasSubstr("no language 'xx'; choose from auto, en, ja"));
}

TEST(Japanese, AnInputMethodComposesChatAndThenLeavesTheHotkeysAlone) {
    Player ann{{"play", "--local", "--ai", "idle", "--seed", "1"}};
    ann.await_match();
    ann.tap(SDL_SCANCODE_RETURN);
    ann.frames();
    ann.write("gg ");
    compose(ann, "たかはしです", 0, 4);
    EXPECT_TRUE(ann.sees("たかはしです"));
    ann.screenshot("composing");
    // These choose and give up candidates. They must not send, erase or close the line.
    for (const SDL_Scancode key :
         {SDL_SCANCODE_BACKSPACE, SDL_SCANCODE_ESCAPE, SDL_SCANCODE_RETURN}) {
        ann.tap(key);
    }
    ann.write("髙橋です♪");
    EXPECT_FALSE(ann.sees("たかはしです"));
    ann.tap(SDL_SCANCODE_RETURN);
    ann.until([&] { return ann.sees("gg 髙橋です♪"); });
    EXPECT_NE(game::font(game::Font::Body)->FindGlyphNoFallback(u'髙'), nullptr);
    EXPECT_EQ(SDL_IsTextInputActive(), SDL_FALSE);

    ann.tap(SDL_SCANCODE_RETURN);
    ann.frames(3);
    EXPECT_EQ(SDL_IsTextInputActive(), SDL_TRUE);
}

TEST(Japanese, MoreKanjiThanTheAtlasHoldsStillGetTheirGlyphs) {
    Player ann{{"--local"}};
    for (char32_t kanji = 0x4E00; kanji < 0x7000; kanji += 0x200) {
        std::string many;
        for (char32_t c = kanji; c < kanji + 0x200; ++c) {
            many += {static_cast<char>(0xE0 | c >> 12), static_cast<char>(0x80 | (c >> 6 & 0x3F)),
                     static_cast<char>(0x80 | (c & 0x3F))};
        }
        game::prepare_glyphs(many, game::font(game::Font::Heading));
        ann.frames(1);
    }
    game::prepare_glyphs("鷗", game::font(game::Font::Heading));
    EXPECT_NE(game::font(game::Font::Heading)->FindGlyphNoFallback(u'鷗'), nullptr);
}

TEST(Japanese, TheMatchFitsTheSmallestWindow) {
    Player ann{{"play", "--local", "--lang", "ja", "--window", "1024x600", "--scenario",
                game::assets_folder() / "scenarios/showcase.toml"}};
    ann.await_match();
    const auto inspect = [&](const std::string& screen) {
        ann.frames();
        ann.screenshot("ja " + screen);
        EXPECT_THAT(flaws(ann), IsEmpty()) << screen;
    };
    inspect("start");
    const auto inspect_kinds = [&](const auto& things, const auto& kinds) {
        for (const auto& kind : kinds) {
            if (const auto some = (ann.*things)(kind.id); !some.empty()) {
                ann.hud().commander.select(game::Selection::of(some.front().id));
                ann.move_to({30, 480});
                inspect(kind.id);
            }
        }
    };
    const auto rules = ann.view().rules;
    inspect_kinds(&Player::units, rules->units);
    inspect_kinds(&Player::buildings, rules->buildings);
    for (const auto& [key, screen] : {std::pair{SDL_SCANCODE_F2, "technologies"},
                                      {SDL_SCANCODE_F3, "overlay"},
                                      {SDL_SCANCODE_P, "paused"}}) {
        ann.tap(key);
        ann.wait(std::chrono::milliseconds{300});
        inspect(screen);
        ann.tap(key);
    }
    ann.tap(SDL_SCANCODE_LALT, SDL_SCANCODE_D);
    inspect("players");
    ann.tap(SDL_SCANCODE_F10);
    inspect("menu");
    ann.press(tr("Resign"));
    inspect("resign");
}

TEST(Japanese, TheEndScreenAndTheTutorialFitTheSmallestWindow) {
    Player ann{{"--local", "--lang", "ja", "--window", "1024x600"}};
    ann.press(tr("Tutorial"));
    ann.await_match();
    for (int lesson = 1; !ann.sees(tr("Tutorial complete")); ++lesson) {
        EXPECT_THAT(flaws(ann), IsEmpty()) << lesson;
        ann.screenshot("ja lesson " + std::to_string(lesson));
        ann.press(tr("Skip this lesson"));
    }
    ann.press(tr("Leave the tutorial"));
    ann.press(tr("Single player"));
    ann.frames();
    ann.screenshot("ja setup");
    EXPECT_THAT(flaws(ann), IsEmpty());
    ann.fill("seed", "1");
    ann.press(tr("Start"));
    ann.await_match();
    ann.tap(SDL_SCANCODE_F10);
    ann.press(tr("Resign"));
    ann.press(tr("Resign"));
    ann.until([&] { return ann.sees(tr("Graphs")); });
    for (const char* tab : {tr("Points"), tr("Economy"), tr("Military"), tr("Graphs")}) {
        ann.press(tab);
        ann.screenshot(std::string{"ja end "} + tab);
        EXPECT_THAT(flaws(ann), IsEmpty()) << tab;
    }
}

TEST(Japanese, SavingTheBrowserAndTheViewerFitTheSmallestWindow) {
    Player ann{{"--local", "--lang", "ja", "--window", "1024x600"}};
    const auto inspect = [&](const char* screen, const char* label) {
        ann.await(label);
        ann.frames();
        ann.screenshot(std::string{"ja "} + screen);
        EXPECT_THAT(flaws(ann), IsEmpty()) << screen;
        ann.press(label);
    };
    ann.press(tr("Single player"));
    ann.fill("seed", "1");
    ann.press(tr("Start"));
    ann.await_match();
    ann.wait(std::chrono::seconds{3});
    ann.tap(SDL_SCANCODE_F10);
    ann.press(tr("Save the match"));
    ann.frames();
    ann.write("最初の村");
    inspect("saving", tr("Save"));
    ann.until([&] { return ann.sees(tr("Saved as “{}”.", "最初の村")); });
    ann.frames();
    ann.tap(SDL_SCANCODE_F10);
    ann.press(tr("Leave the match"));
    inspect("leaving", tr("Leave"));
    ann.await(tr("Saves and replays"));
    ann.frames();
    EXPECT_THAT(flaws(ann), IsEmpty()) << "main menu";
    ann.open_browser();
    inspect("browser", tr("Watch"));
    inspect("viewer", tr("Take over"));
}

} // namespace
} // namespace cohort::test
