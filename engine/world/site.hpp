#pragma once

#include "engine/rules/rules.hpp"
#include "engine/world/ground.hpp"
#include "engine/world/refusal.hpp"

#include <optional>

namespace cohort::engine {

/// Why one tile cannot be built on. `ground` is nothing where the builder has not explored.
/// A deposit that can be walked over, such as a carcass, is built over and lost.
[[nodiscard]] inline Refusal check_plot(const Rules& rules, std::optional<Ground> ground,
                                        DepositKindId deposit) {
    if (!ground) {
        return Refusal::Unexplored;
    }
    if (!is_land(*ground)) {
        return Refusal::BadGround;
    }
    return deposit && rules[deposit].blocks ? Refusal::DepositInTheWay : Refusal::None;
}

/// Whether a new building may take the place of one of the same seat's: a gate that of a wall,
/// and a wall that of a weaker one.
[[nodiscard]] inline bool replaces(const BuildingKind& fresh, const BuildingKind& old) {
    return fresh.wall && old.wall && fresh.size_tiles == old.size_tiles &&
           old.passage == Passage::Nobody &&
           (fresh.passage != old.passage || fresh.stats.hit_points > old.stats.hit_points);
}

} // namespace cohort::engine
