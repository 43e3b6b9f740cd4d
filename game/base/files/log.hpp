#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

namespace cohort::game {

inline constexpr std::size_t kMostLogBytes = std::size_t{256} << 10U;

/// In this player's data folder.
[[nodiscard]] std::filesystem::path usual_log();
/// Where a full log goes, in place of the one before.
[[nodiscard]] std::filesystem::path earlier_log(std::filesystem::path log);
/// Makes the log the earlier one, unless it has room for that many more bytes.
void make_room_in_log(const std::filesystem::path& log, std::size_t bytes);

/// Sends `log_line` to this file from now on; an empty path sends it nowhere.
void keep_log(std::filesystem::path file);

/// Adds one line with the time, from any thread. A log that cannot be written is no error.
void log_line(std::string_view text);

} // namespace cohort::game
