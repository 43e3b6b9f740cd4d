#pragma once

#include <memory>

#include "engine/rules/rules.hpp"

namespace cohort::engine {

/// The rules in assets/rules, loaded once.
[[nodiscard]] const std::shared_ptr<const Rules>& shipped_rules();

} // namespace cohort::engine
