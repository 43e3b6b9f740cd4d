#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "game/base/errors/result.hpp"

namespace cohort::game {

/// The failure that `errno` names.
[[nodiscard]] tl::unexpected<Error> cannot_write(const std::filesystem::path& path);

/// A whole file. One over `max_bytes` is refused without being read.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path,
                                            std::size_t max_bytes);

/// The same for text, which is UTF-8. A file in UTF-16 or UTF-32 is refused by that name.
[[nodiscard]] Result<std::string> read_text_file(const std::filesystem::path& path,
                                                 std::size_t max_bytes);

/// Replaces a file in one step, so that a crash leaves the old contents or the new, never a mix.
[[nodiscard]] Result<> write_file(const std::filesystem::path& path, std::string_view contents);

/// Whether `write_file` can be expected to work. It changes nothing.
[[nodiscard]] Result<> check_writable(const std::filesystem::path& path);

/// Like `write_file`, for the game's own folders: it makes those that are missing.
[[nodiscard]] Result<> store_file(const std::filesystem::path& path, std::string_view contents);

} // namespace cohort::game
