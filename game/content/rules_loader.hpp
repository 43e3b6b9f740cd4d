#pragma once

#include <filesystem>

#include "engine/rules/rules.hpp"
#include "game/base/errors/result.hpp"

namespace cohort::game {

/// The shipped rules, changed by the TOML files in `mod_folder` if there is one. A folder that has
/// its own version of every shipped file stands alone; any other is laid over them, key by key.
[[nodiscard]] Result<engine::Rules> load_rules(const std::filesystem::path& mod_folder = {});

} // namespace cohort::game
