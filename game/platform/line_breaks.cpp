#include "game/platform/line_breaks.hpp"

#include "game/base/text/utf8.hpp"

namespace cohort::game {
namespace {

constexpr std::u32string_view kStartsNoLine =
    U"、。，．・：；？！…‥ー〜～々ゝゞヽヾ）」』】〕］｝〉》’”％ぁぃぅぇぉっゃゅょゎァィゥェォッャ"
    U"ュョヮヵヶ,.:;?!)]}%";
constexpr std::u32string_view kPauses = U"、。，．：；？！…";
constexpr std::u32string_view kEndsNoLine = U"（「『【〔［｛〈《‘“([{+";

bool is_ideographic(char32_t c) {
    return (c >= 0x2E80 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) ||
           (c >= 0xFF00 && c <= 0xFFEF);
}

bool is_katakana(char32_t c) {
    return c >= U'ァ' && c <= U'ー' && c != U'・';
}

bool is_closing(char32_t c) {
    return kStartsNoLine.find(c) != std::u32string_view::npos;
}

bool is_hiragana(char32_t c) {
    return c >= U'ぁ' && c <= U'ゖ';
}

bool is_kanji(char32_t c) {
    return c >= 0x3400 && c <= 0x9FFF;
}

/// Japanese has no spaces, but a word seldom changes its script, and hiragana follow the word that
/// they inflect or mark. So does a counter its number.
bool in_one_phrase(char32_t before, char32_t after) {
    const bool after_pause = kPauses.find(before) != std::u32string_view::npos;
    return (is_hiragana(after) && !after_pause) || (is_katakana(before) && is_katakana(after)) ||
           (is_kanji(before) && is_kanji(after)) || (before >= U'0' && before <= U'9');
}

bool may_break(char32_t before, char32_t after) {
    if (before == U' ' || after == U' ') {
        return after != U' ';
    }
    if (is_closing(after) || kEndsNoLine.find(before) != std::u32string_view::npos ||
        in_one_phrase(before, after)) {
        return false;
    }
    return is_ideographic(before) || is_ideographic(after);
}

} // namespace

std::string break_lines(std::string_view text, float width,
                        const std::function<float(char32_t)>& width_of) {
    std::string lines;
    std::size_t line_start = 0;
    std::size_t word_start = 0;
    std::size_t last_start = 0;
    float line_width = 0;
    float word_width = 0;
    const auto break_before_word = [&] {
        std::size_t end = word_start;
        while (end > line_start && lines[end - 1] == ' ') {
            --end;
        }
        lines.replace(end, word_start - end, 1, '\n');
        line_start = word_start = end + 1;
        line_width = word_width;
    };
    const auto begin_word = [&] {
        word_start = lines.size();
        word_width = 0;
    };
    for (char32_t before = U'\n'; !text.empty();) {
        const std::string_view rest = text;
        const char32_t next = take_character(text);
        if (before == U'\n') {
            begin_word();
            line_start = word_start;
            line_width = 0;
        } else if (may_break(before, next)) {
            begin_word();
        }
        const float advance = next == U'\n' ? 0 : width_of(next);
        while (next != U' ' && next != U'\n' && line_width + advance > width &&
               lines.size() > line_start) {
            if (word_start == line_start) {
                begin_word();
                // A closing mark takes the character before it along.
                if (is_closing(next) && last_start > line_start) {
                    word_start = last_start;
                    word_width = width_of(before);
                }
            }
            break_before_word();
        }
        last_start = lines.size();
        lines += rest.substr(0, rest.size() - text.size());
        line_width += advance;
        word_width += advance;
        before = next;
    }
    return lines;
}

} // namespace cohort::game
