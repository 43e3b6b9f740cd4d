#pragma once

#include <optional>

#include "engine/core/handle.hpp"
#include "engine/core/vec.hpp"

namespace cohort::game {

/// What lies under a point.
struct Picked {
    engine::Target target;
    std::optional<engine::Tile> deposit; ///< A tree, bush, mine or carcass, if there is no target.
};

} // namespace cohort::game
