#include "game/platform/line_breaks.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace cohort::game {
namespace {

std::string within(std::size_t characters, std::string_view text) {
    return break_lines(text, static_cast<float>(characters), [](char32_t) { return 1; });
}

TEST(LineBreaks, EnglishBreaksAtSpaces) {
    EXPECT_EQ(within(11, "Build a mill  beside it.\nNow."), "Build a\nmill\nbeside it.\nNow.");
    EXPECT_EQ(within(4, "a palisade"), "a\npali\nsade");
}

TEST(LineBreaks, JapaneseBreaksBetweenPhrases) {
    EXPECT_EQ(within(6, "家を建てます。"), "家を\n建てます。");
    EXPECT_EQ(within(7, "家を建て、しばらく待つ"), "家を建て、\nしばらく待つ");
    EXPECT_EQ(within(6, "ここで「準備」"), "ここで\n「準備」");
    EXPECT_EQ(within(5, "右でクリック"), "右で\nクリック");
    EXPECT_EQ(within(6, "あと残り15体"), "あと残り\n15体");
    EXPECT_EQ(within(8, "名前はCohortです"), "名前は\nCohortです");
}

TEST(LineBreaks, APhraseThatIsCutLeavesNoClosingMarkAlone) {
    EXPECT_EQ(within(5, "ありがとう。"), "ありがと\nう。");
}

RC_GTEST_PROP(LineBreaks, LoseNothingButSpacesFromAnyBytes, (const std::string& text)) {
    const auto inked = [](std::string all) {
        std::erase_if(all, [](char c) { return c == ' ' || c == '\n'; });
        return all;
    };
    RC_ASSERT(inked(within(*rc::gen::inRange(0, 12), text)) == inked(text));
}

} // namespace
} // namespace cohort::game
