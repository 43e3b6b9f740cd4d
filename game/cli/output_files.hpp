#pragma once

#include <filesystem>

#include "game/base/errors/result.hpp"

// A report may replace a report, and a screenshot a PNG. Any other file is first set aside, and
// standard error is told.

namespace cohort::game {

[[nodiscard]] Result<> make_room_for_report(const std::filesystem::path& path);
[[nodiscard]] Result<> make_room_for_screenshot(const std::filesystem::path& path);

} // namespace cohort::game
