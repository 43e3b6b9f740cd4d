#pragma once

#include <filesystem>
#include <string>

#include "game/base/errors/result.hpp"

namespace cohort::game {

/// Whether writing there would empty a stored file, perhaps through a link. A device, a pipe and
/// a name for an open stream such as /dev/stdout are none.
[[nodiscard]] bool holds_a_file(const std::filesystem::path& path);

/// Renames what is there to PATH.1, or the next free number, and returns a sentence that says so.
/// A link is renamed itself, so what it leads to stays as it is.
[[nodiscard]] Result<std::string> set_aside(const std::filesystem::path& path);

} // namespace cohort::game
