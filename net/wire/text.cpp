#include "net/wire/text.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

namespace cohort::net {
namespace {

struct Character {
    char32_t code = 0;
    std::size_t bytes = 0;
};

/// Nothing unless `text` begins with a well-formed UTF-8 sequence.
std::optional<Character> first_character(std::string_view text) {
    constexpr std::array<char32_t, 5> kLeastOfLength{0, 0, 0x80, 0x800, 0x10000};
    const auto lead = static_cast<std::uint8_t>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) {
        return Character{lead, 1};
    }
    if (length == 1 || length >= kLeastOfLength.size() || length > text.size()) {
        return std::nullopt;
    }
    char32_t code = lead & (0x7fU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if ((byte & 0xc0) != 0x80) {
            return std::nullopt;
        }
        code = code << 6 | (byte & 0x3f);
    }
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < kLeastOfLength[length] || code > 0x10ffff || surrogate) {
        return std::nullopt;
    }
    return Character{code, length};
}

/// Controls, and the spaces and line breaks that look like a plain space.
bool is_blank(char32_t code) {
    return code <= ' ' || (code >= 0x7f && code <= 0xa0) || code == 0x2028 || code == 0x2029;
}

/// Zero-width spaces, the byte-order mark, and what turns the direction of writing.
bool is_invisible(char32_t code) {
    return code == 0x200b || code == 0x200e || code == 0x200f || code == 0xfeff ||
           (code >= 0x202a && code <= 0x202e) || (code >= 0x2060 && code <= 0x2069);
}

} // namespace

std::string tidy_text(std::string_view text, std::size_t most_bytes) {
    std::string line;
    bool gap = false;
    while (!text.empty()) {
        const std::optional<Character> character = first_character(text);
        const std::string_view shown = character ? text.substr(0, character->bytes) : "?";
        text.remove_prefix(shown.size());
        if (character && is_blank(character->code)) {
            gap = !line.empty();
        } else if (!character || !is_invisible(character->code)) {
            if (line.size() + (gap ? 1 : 0) + shown.size() > most_bytes) {
                break;
            }
            line.append(gap ? " " : "").append(shown);
            gap = false;
        }
    }
    return line;
}

} // namespace cohort::net
