#include "game/base/text/message_catalogue.hpp"

#include <cstdlib>

#include <gmock/gmock.h>

#include "game/base/locale/languages.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

std::string mo_file(const Pairs& pairs, bool big_endian = false) {
    std::string file;
    const auto put = [&](std::size_t word) {
        for (int byte = 0; byte < 4; ++byte) {
            file += static_cast<char>(word >> 8 * (big_endian ? 3 - byte : byte));
        }
    };
    const std::size_t count = pairs.size();
    for (const std::size_t word : {0x950412deUL, 0UL, count, 28UL, 28 + 8 * count, 0UL, 0UL}) {
        put(word);
    }
    std::string texts;
    for (const auto side : {&Pairs::value_type::first, &Pairs::value_type::second}) {
        for (const auto& pair : pairs) {
            put((pair.*side).size());
            put(28 + 16 * count + texts.size());
            texts += pair.*side + '\0';
        }
    }
    return file + texts;
}

TEST(MessageCatalogue, IsReadInEitherByteOrder) {
    for (const bool big_endian : {false, true}) {
        const auto catalogue = MessageCatalogue::parse(mo_file(
            {{"", "Language: ja\nX-Language-Name: 日本語\n"}, {"House", "家"}}, big_endian));
        ASSERT_TRUE(catalogue);
        EXPECT_STREQ(catalogue->find("House"), "家");
        EXPECT_EQ(catalogue->find(""), nullptr);
        EXPECT_EQ(catalogue->field("X-Language-Name"), "日本語");
    }
}

TEST(MessageCatalogue, OneThatIsCutShortAnywhereIsRefused) {
    const std::string whole = mo_file({{"House", "家"}, {"Mill", "粉ひき所"}});
    for (std::size_t length = 0; length + 1 < whole.size(); ++length) {
        EXPECT_FALSE(MessageCatalogue::parse(whole.substr(0, length))) << length;
    }
}

TEST(MessageCatalogue, LeavesOutATranslationWhosePlaceholdersAreWrong) {
    const auto kept = [](const char* translation) {
        const char* english = "{} has {:.1f}";
        return MessageCatalogue::parse(mo_file({{english, translation}}))->find(english) != nullptr;
    };
    EXPECT_TRUE(kept("{}は{:.1f}"));
    EXPECT_TRUE(kept("{1:.1f}は{{{0}}}"));
    for (const char* wrong : {"{}", "{} {:.1f} {}", "{} {}", "{0} {:.1f}", "{0} {2:.1f}",
                              "{} {:.1f", "} {} {:.1f}", "{name} {1:.1f}", "{:99999999} {:.1f}"}) {
        EXPECT_FALSE(kept(wrong)) << wrong;
    }
}

TEST(Language, ChangesWhileRunningAndLeavesUsersTextAlone) {
    ASSERT_TRUE(set_language("ja"));
    const char* kept = tr("House");
    EXPECT_EQ(tr("Buy {} {}", 100, "{}"), "{}を100買う");
    EXPECT_STREQ(tr("A mod's own unit"), "A mod's own unit");
    EXPECT_THAT(set_language("xx").error().message, testing::HasSubstr("auto, en, ja"));
    EXPECT_EQ(language().name, "日本語");
    ASSERT_TRUE(set_language("en"));
    EXPECT_STREQ(tr("House"), "House");
    EXPECT_STREQ(kept, "家");
}

TEST(Language, FollowsTheLocaleEvenIfThatIsNotInstalled) {
    const auto chosen = [](const char* list, const char* all, const char* lang) {
        setenv("LANGUAGE", list, 1);
        setenv("LC_ALL", all, 1);
        setenv("LC_MESSAGES", "", 1);
        setenv("LANG", lang, 1);
        return locale_language().code;
    };
    EXPECT_EQ(chosen("", "", "ja_JP.UTF-8"), "ja");
    EXPECT_EQ(chosen("", "ja_JP.eucJP", "en_GB.UTF-8"), "ja");
    EXPECT_EQ(chosen("de:ja:en", "", "de_DE.UTF-8"), "ja");
    EXPECT_EQ(chosen("en_US", "", "ja_JP.UTF-8"), "en");
    EXPECT_EQ(chosen("ja", "C", "ja_JP.UTF-8"), "en");
    EXPECT_EQ(chosen("", "", "jam_JM"), "en");
    EXPECT_EQ(chosen("", "", ""), "en");
}

} // namespace
} // namespace cohort::game
