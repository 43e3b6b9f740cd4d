#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include <fmt/core.h>

namespace cohort::game {

/// The player's language's version of `english`, which lives as long as the program.
[[nodiscard]] const char* tr(const char* english) __attribute__((format_arg(1)));

/// For English that needs different translations in different places, which `context` tells apart.
[[nodiscard]] const char* tr_in(const char* context, const char* english);

/// What the `tr` below calls. It gives the English if the translation cannot be filled in.
[[nodiscard]] std::string tr_filled(const char* english, fmt::format_args values);

/// A translated pattern with its `{}` filled in. The values stay text, whatever they hold.
template <class First, class... Rest>
[[nodiscard]] std::string tr(const char* english, const First& first, const Rest&... rest) {
    return tr_filled(english, fmt::make_format_args(first, rest...));
}

/// Marks a literal in a table for the translators. Whoever shows it passes it through `tr`.
[[nodiscard]] constexpr const char* tr_noop(const char* english) {
    return english;
}

/// Prints and flushes one line. Control characters, which could steer a terminal, become spaces.
void print_line(std::FILE* stream, std::string_view text);

} // namespace cohort::game
