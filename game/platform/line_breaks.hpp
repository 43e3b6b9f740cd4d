#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace cohort::game {

/// `text` with line ends put in, so that no line is wider than `width`. Latin text breaks at
/// spaces, and Japanese between phrases: never before a closing mark or after an opening one. A
/// word or phrase that is wider than a line is cut.
[[nodiscard]] std::string break_lines(std::string_view text, float width,
                                      const std::function<float(char32_t)>& width_of);

} // namespace cohort::game
