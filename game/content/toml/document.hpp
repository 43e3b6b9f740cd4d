#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "game/base/errors/result.hpp"

namespace cohort::game {

inline constexpr std::size_t kMaxDataFileBytes = std::size_t{8} << 20U;

/// A line of a file.
struct Place {
    std::shared_ptr<const std::string> file;
    std::size_t line = 1;
    std::size_t layer = 0; ///< How many files its file is laid over.

    /// "file:line: cause", which editors can jump to.
    [[nodiscard]] std::string describe(std::string_view cause) const;
};

/// A TOML value that knows where it was written, even once files are laid over each other.
struct TomlValue {
    enum class Type { Table, List, Text, Number, Flag, Date };

    Type type = Type::Table;
    std::string key; ///< An item of a list has the list's.
    Place place;
    std::size_t text_line = 1;  ///< Where the first line of a text of many lines stands.
    std::size_t text_lines = 1; ///< How many lines of the file it takes from there.
    std::string text;
    double number = 0;
    bool flag = false;
    std::vector<TomlValue> items; ///< Of a list or a table, in the order of the file.

    [[nodiscard]] const TomlValue* find(std::string_view wanted) const;
    [[nodiscard]] TomlValue* find(std::string_view wanted);
};

/// The text without a byte-order mark and with every line ending in "\n".
[[nodiscard]] std::string with_plain_lines(std::string_view text);

/// `file` is what messages call the text.
[[nodiscard]] Result<TomlValue> parse_toml(std::string_view text, std::string file,
                                           std::size_t layer = 0);

[[nodiscard]] Result<TomlValue> load_toml(const std::filesystem::path& path, std::size_t layer = 0);

/// Merges tables key by key, at every depth. Any other value of `upper` replaces that of `lower`.
void lay_over(TomlValue& lower, TomlValue upper);

} // namespace cohort::game
