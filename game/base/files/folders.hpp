#pragma once

#include <filesystem>
#include <optional>

namespace cohort::game {

/// The folder that holds the running program.
[[nodiscard]] std::filesystem::path program_folder();

/// Holds `rules/`, `ai/` and `scenarios/`: the installed copy, or the checkout's `assets/`.
[[nodiscard]] std::filesystem::path assets_folder();

/// Holds what the baker made: the installed copy, or the checkout's `build/baked/`.
[[nodiscard]] std::filesystem::path baked_folder();

/// Where this player's settings live. It may not exist yet.
[[nodiscard]] std::filesystem::path config_folder();

/// Where this player's matches and dumps live. It may not exist yet.
[[nodiscard]] std::filesystem::path data_folder();
/// Stands in for a data folder that is full or read-only, for small files that need not outlive a
/// restart. It is this user's alone. Nothing if there is none yet, and none was or can be made.
[[nodiscard]] std::optional<std::filesystem::path> spare_folder(const std::filesystem::path& data,
                                                                bool make);

} // namespace cohort::game
