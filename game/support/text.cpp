#include "game/support/text.hpp"

#include <libintl.h>

namespace cohort::game {

const char* tr(const char* english) {
    // gettext answers the empty string with the catalogue's header.
    return *english == '\0' ? english : dgettext("cohort", english);
}

} // namespace cohort::game
