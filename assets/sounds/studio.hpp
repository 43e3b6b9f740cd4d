#pragma once

#include <filesystem>
#include <string>

#include <tl/expected.hpp>

namespace cohort::sounds {

/// Synthesises every take of every sound into WAV files in `folder`, and says how many there are.
[[nodiscard]] tl::expected<int, std::string> bake_sounds(const std::filesystem::path& folder);

} // namespace cohort::sounds
