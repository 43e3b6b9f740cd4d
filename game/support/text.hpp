#pragma once

#include <string>

#include <fmt/core.h>

namespace cohort::game {

/// The player's language's version of `english`, which lives as long as the program.
[[nodiscard]] const char* tr(const char* english) __attribute__((format_arg(1)));

/// A translated pattern with its `{}` filled in. The values stay text, whatever they hold.
template <class First, class... Rest>
[[nodiscard]] std::string tr(const char* english, const First& first, const Rest&... rest) {
    return fmt::vformat(tr(english), fmt::make_format_args(first, rest...));
}

} // namespace cohort::game
