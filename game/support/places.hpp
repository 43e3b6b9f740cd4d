#pragma once

#include <filesystem>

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

} // namespace cohort::game
