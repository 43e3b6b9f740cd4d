#include "game/support/text.hpp"

#include <algorithm>

#include <libintl.h>

namespace cohort::game {

const char* tr(const char* english) {
    // gettext answers the empty string with the catalogue's header.
    return *english == '\0' ? english : dgettext("cohort", english);
}

void print_line(std::FILE* stream, std::string_view text) {
    std::string line{text};
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == '\x7f'; }, ' ');
    line += '\n';
    std::fputs(line.c_str(), stream);
    std::fflush(stream);
}

} // namespace cohort::game
