#include "game/support/version.hpp"

namespace cohort::game {

std::string_view version() {
    return COHORT_VERSION;
}

} // namespace cohort::game
