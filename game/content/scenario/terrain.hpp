#pragma once

#include <filesystem>

#include "engine/rules/scenario.hpp"
#include "game/content/toml/reading.hpp"

namespace cohort::game {

/// Gives a scenario its size and tiles, from `terrain`, `size` or a `terrain_file` in `folder`.
void read_terrain(const TomlTable& table, const std::filesystem::path& folder,
                  engine::Scenario& scenario);

/// The two items of a value such as [3, 4].
[[nodiscard]] std::span<const TomlValue, 2> read_pair(const TomlValue& value);

} // namespace cohort::game
