#pragma once

#include <chrono>
#include <string>

namespace cohort::game {

/// A moment on the player's own clock, laid out by a `strftime` pattern.
[[nodiscard]] std::string local_time_text(std::chrono::system_clock::time_point moment,
                                          const char* pattern = "%Y-%m-%d %H:%M");

} // namespace cohort::game
