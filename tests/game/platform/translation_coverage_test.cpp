#include <array>
#include <cstdlib>
#include <cstring>
#include <set>

#include <gmock/gmock.h>
#include <iconv.h>

#include "engine/rules/rules.hpp"
#include "game/base/files/files.hpp"
#include "game/base/files/folders.hpp"
#include "game/base/locale/languages.hpp"
#include "game/base/text/message_catalogue.hpp"
#include "game/base/text/utf8.hpp"
#include "game/platform/typefaces.hpp"
#include "tests/engine/support/shipped_rules.hpp"

namespace cohort::game {
namespace {

std::span<const Language> translations() {
    return languages().subspan(1);
}

std::string glyphs_lacking(std::string_view text) {
    std::string lacking;
    for (std::set<char32_t> seen; !text.empty();) {
        const std::string_view before = text;
        const char32_t character = take_character(text);
        const auto lacks = [&](Typeface face) { return !draw_character(character, face, 12); };
        if (character > 0x7F && seen.insert(character).second &&
            (lacks(Typeface::Medium) || lacks(Typeface::Bold))) {
            lacking += before.substr(0, before.size() - text.size());
        }
    }
    return lacking;
}

TEST(Translations, NoStringInTheCodeOrTheDataIsMissing) {
    ASSERT_FALSE(translations().empty());
    const std::string script = assets_folder() / "languages" / "strings";
    EXPECT_EQ(std::system(("'" + script + "' missing").c_str()), 0) << "translate those above";
}

TEST(Translations, CoverAllThatTheRulesName) {
    const engine::Rules& rules = *engine::shipped_rules();
    std::vector<std::string> texts;
    const auto collect = [&](const auto&... tables) {
        const auto from = [&](const auto& table) {
            for (const engine::Named& entry : table) {
                texts.insert(texts.end(), {entry.name, entry.description});
            }
        };
        (from(tables), ...);
    };
    collect(rules.classes, rules.ages, rules.units, rules.buildings, rules.deposits,
            rules.technologies, rules.civilisations, rules.start.stockpiles);
    for (const engine::Civilisation& civilisation : rules.civilisations) {
        texts.insert(texts.end(), civilisation.bonuses.begin(), civilisation.bonuses.end());
    }
    std::erase(texts, "");
    for (const Language& spoken : translations()) {
        for (const std::string& text : texts) {
            EXPECT_NE(spoken.catalogue->find(text), nullptr) << spoken.code << ": " << text;
        }
    }
}

TEST(Translations, NoneIsLeftOutForItsPlaceholders) {
    for (const Language& spoken : translations()) {
        const auto file = read_file(baked_folder() / "languages" / (spoken.code + ".mo"), 1 << 24);
        std::uint32_t with_header = 0;
        std::memcpy(&with_header, file.value().data() + 8, sizeof with_header);
        EXPECT_EQ(spoken.catalogue->entries().size(), with_header - 1) << spoken.code;
    }
}

TEST(Glyphs, TheFontsHaveEveryCharacterOfEveryLanguage) {
    for (const Language& spoken : translations()) {
        std::string text = spoken.name;
        for (const auto& [english, translation] : spoken.catalogue->entries()) {
            text += english + translation;
        }
        EXPECT_EQ(glyphs_lacking(text), "") << spoken.code;
    }
    EXPECT_EQ(glyphs_lacking("家ก"), "ก");
}

TEST(Glyphs, TheFontsHaveAllThatAJapaneseKeyboardTypes) {
    // Both levels of JIS X 0208 with Windows' signs, half-width kana, and kanji common in names.
    iconv_t decoder = iconv_open("UTF-8", "CP932");
    std::string text = "ｱｲｳｴｵﾞ髙﨑德鷗";
    for (unsigned code = 0x8140; code <= 0xEAA4; ++code) {
        std::array<char, 2> in{static_cast<char>(code >> 8U), static_cast<char>(code)};
        std::array<char, 8> out{};
        std::array ends{in.data(), out.data()};
        std::array left{in.size(), out.size()};
        if (iconv(decoder, ends.data(), left.data(), &ends[1], &left[1]) == 0) {
            text += out.data();
        }
    }
    iconv_close(decoder);
    ASSERT_GT(text.size(), 3 * 7000U);
    EXPECT_EQ(glyphs_lacking(text), "");
}

} // namespace
} // namespace cohort::game
