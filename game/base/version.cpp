#include "game/base/version.hpp"

namespace cohort::game {

std::string_view version() {
    return COHORT_VERSION;
}

} // namespace cohort::game
