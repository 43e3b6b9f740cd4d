#include "game/base/text/text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "game/base/text/language.hpp"
#include "game/base/text/message_catalogue.hpp"

namespace cohort::game {

const char* tr(const char* english) {
    const char* translated = language().catalogue->find(english);
    return translated != nullptr ? translated : english;
}

const char* tr_in(const char* context, const char* english) {
    const char* translated = language().catalogue->find(MessageCatalogue::key_of(context, english));
    return translated != nullptr ? translated : english;
}

std::string tr_filled(const char* english, fmt::format_args values) {
    try {
        return fmt::vformat(tr(english), values);
    } catch (const fmt::format_error&) {
        return fmt::vformat(english, values);
    }
}

void print_line(std::FILE* stream, std::string_view text) {
    std::string line{text};
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == '\x7f'; }, ' ');
    line += '\n';
    std::fputs(line.c_str(), stream);
    std::fflush(stream);
}

} // namespace cohort::game
