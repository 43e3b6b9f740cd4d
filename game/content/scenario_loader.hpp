#pragma once

#include <filesystem>
#include <string_view>

#include "engine/rules/scenario.hpp"
#include "game/base/errors/result.hpp"

namespace cohort::engine {
struct Rules;
}

namespace cohort::game {

/// Reads a scenario file, whose kinds are those of `rules`.
[[nodiscard]] Result<engine::Scenario> load_scenario(const std::filesystem::path& path,
                                                     const engine::Rules& rules);

/// The same for text in memory. Messages name `path`, and a `terrain_file` is sought beside it.
[[nodiscard]] Result<engine::Scenario>
parse_scenario(std::string_view text, const engine::Rules& rules,
               const std::filesystem::path& path = "scenario.toml");

} // namespace cohort::game
