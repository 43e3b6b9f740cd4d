#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace cohort::game {

/// From now on, a crash in any thread adds the version and a backtrace to `log`, and to standard
/// error. The program then dies as it would have. Nothing is written until then.
void log_crashes_to(const std::filesystem::path& log);

/// Once after each such crash: a sentence that says where its backtrace is.
[[nodiscard]] std::optional<std::string> take_crash_notice(const std::filesystem::path& log);

} // namespace cohort::game
