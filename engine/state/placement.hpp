#pragma once

#include "engine/core/vec.hpp"
#include "engine/rules/rules.hpp"
#include "engine/state/ground.hpp"
#include "engine/state/refusal.hpp"

#include <optional>

namespace cohort::engine {

/// What a builder knows of a tile.
struct KnownPlot {
    std::optional<Ground> ground; ///< Nothing where it has not explored.
    DepositKindId deposit;
};

/// Why the land of `area` cannot be built on, given `known(tile)`. A deposit that can be walked
/// over, such as a carcass, is built over and lost.
[[nodiscard]] Refusal check_plots(const Rules& rules, TileRect area, auto&& known) {
    Refusal refusal = Refusal::None;
    const auto refused = [&](Tile tile) {
        const KnownPlot plot = known(tile);
        if (!plot.ground) {
            refusal = Refusal::Unexplored;
        } else if (!is_land(*plot.ground)) {
            refusal = Refusal::BadGround;
        } else if (plot.deposit && rules[plot.deposit].blocks) {
            refusal = Refusal::DepositInTheWay;
        }
        return refusal != Refusal::None;
    };
    return area.any(refused) ? refusal : Refusal::None;
}

/// Whether a new building may take the place of one of the same seat's: a gate that of a wall,
/// and a wall that of a weaker one.
[[nodiscard]] inline bool replaces(const BuildingKind& fresh, const BuildingKind& old) {
    return fresh.wall && old.wall && fresh.size_tiles == old.size_tiles &&
           old.passage == Passage::Nobody &&
           (fresh.passage != old.passage || fresh.stats.hit_points > old.stats.hit_points);
}

} // namespace cohort::engine
