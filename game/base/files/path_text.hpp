#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Every string in the game is UTF-8, but on Windows a path takes and gives `char`s in an encoding
// of the standard library's choosing. Elsewhere these two copy the bytes, whatever they are.

namespace cohort::game {

[[nodiscard]] inline std::filesystem::path to_path(std::string_view utf8) {
    return std::u8string{utf8.begin(), utf8.end()};
}

[[nodiscard]] inline std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

} // namespace cohort::game
