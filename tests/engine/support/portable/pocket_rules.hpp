#pragma once

#include "engine/rules/rules.hpp"
#include "engine/rules/setup.hpp"

#include <memory>

// This folder needs nothing but engine/, so that it can be built for other platforms.

namespace cohort::engine {

/// A small, quick game that uses every system. It is written in code, so that no change to the
/// shipped balance moves a pinned hash.
[[nodiscard]] const std::shared_ptr<const Rules>& pocket_rules();

/// Three seats under those rules, two of them allied, crowded onto a 40 by 40 map with a short
/// treaty. Nothing ends it but the seats' own doing.
[[nodiscard]] MatchSetup pocket_setup(std::uint64_t seed);

} // namespace cohort::engine
