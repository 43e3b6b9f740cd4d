#pragma once

#include <string_view>

namespace cohort::game {

/// This release's number, such as "1.2.0".
[[nodiscard]] std::string_view version();

} // namespace cohort::game
