#pragma once

#include "engine/state/world.hpp"

#include <memory>

namespace cohort::engine {

/// The world at tick 0: the set-up's scenario, or else a map generated from its seed. Both the
/// rules and the set-up have passed `find_fault`.
[[nodiscard]] World start_world(std::shared_ptr<const Rules> rules, MatchSetup setup);

} // namespace cohort::engine
