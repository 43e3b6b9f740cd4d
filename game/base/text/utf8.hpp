#pragma once

#include <string_view>

namespace cohort::game {

inline constexpr char32_t kBrokenCharacter = 0xFFFD;

/// Takes one character off the front of `text`, which is not empty. A stray byte is a broken one.
[[nodiscard]] constexpr char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) {
        return lead;
    }
    const std::size_t more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    if (lead < 0xC2 || lead > 0xF4) {
        return kBrokenCharacter;
    }
    char32_t code = lead & (0x3FU >> more);
    for (std::size_t taken = 0; taken < more; ++taken) {
        const auto byte = static_cast<unsigned char>(text.empty() ? 0 : text.front());
        if ((byte & 0xC0U) != 0x80) {
            return kBrokenCharacter;
        }
        code = code << 6U | (byte & 0x3FU);
        text.remove_prefix(1);
    }
    const bool overlong = code < (more == 3 ? 0x10000U : more == 2 ? 0x800U : 0U);
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return overlong || surrogate || code > 0x10FFFF ? kBrokenCharacter : code;
}

/// The start of `text`, at most so many bytes long and not cut inside a character.
[[nodiscard]] constexpr std::string_view cut_to(std::string_view text, std::size_t bytes) {
    while (bytes > 0 && bytes < text.size() &&
           (static_cast<unsigned char>(text[bytes]) & 0xC0U) == 0x80) {
        --bytes;
    }
    return text.substr(0, bytes);
}

} // namespace cohort::game
