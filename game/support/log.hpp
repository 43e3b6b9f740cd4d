#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

namespace cohort::game {

inline constexpr std::size_t kMostLogBytes = std::size_t{256} << 10U;

/// Sends `log_line` to this file from now on; an empty path sends it nowhere. A full file is
/// renamed to end in ".1", in place of the one before.
void keep_log(std::filesystem::path file);

/// Adds one line with the time, from any thread. A log that cannot be written is no error.
void log_line(std::string_view text);

} // namespace cohort::game
