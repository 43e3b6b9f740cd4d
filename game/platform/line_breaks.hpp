#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace cohort::game {

/// `text` with line ends put in, so that no line is wider than `width`. Latin text breaks at
/// spaces. Japanese breaks between characters, but not before a closing mark or a small kana, after
/// an opening mark, or inside a katakana word. A word that is wider than a line is cut.
[[nodiscard]] std::string break_lines(std::string_view text, float width,
                                      const std::function<float(char32_t)>& width_of);

} // namespace cohort::game
