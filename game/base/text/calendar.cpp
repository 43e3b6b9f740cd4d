#include "game/base/text/calendar.hpp"

#include <iomanip>
#include <sstream>

#include "game/base/system/system.hpp"

namespace cohort::game {

std::string local_time_text(std::chrono::system_clock::time_point moment, const char* pattern) {
    const std::tm parts = os::local_time(std::chrono::system_clock::to_time_t(moment));
    std::ostringstream text;
    text << std::put_time(&parts, pattern);
    return text.str();
}

} // namespace cohort::game
