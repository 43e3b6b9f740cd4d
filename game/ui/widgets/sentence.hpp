#pragma once

#include <string>
#include <string_view>

namespace cohort::game {

/// An error's message with a capital and a full stop.
[[nodiscard]] std::string as_sentence(std::string_view message);

} // namespace cohort::game
