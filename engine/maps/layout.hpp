#pragma once

#include "engine/core/random.hpp"
#include "engine/core/seat.hpp"
#include "engine/core/vec.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

struct MatchSetup;

/// An angle from +x towards +y. It may run past a full turn, but not below zero.
using Bearing = std::int32_t;
inline constexpr Bearing kFullTurn = 4096;

/// The offset `length` long that points along `bearing`.
[[nodiscard]] Vec towards(Bearing bearing, Fixed length);

struct Start {
    Seat seat;
    Tile tile;
    Bearing bearing{}; ///< From the middle of the map.
    bool first_of_team{};
};

/// The size of a map, and its starts: evenly spaced on a circle, allies side by side.
struct Layout {
    std::int32_t side{};
    std::int32_t radius{};
    std::vector<Start> starts; ///< By rising bearing.

    [[nodiscard]] Vec middle() const { return {kHalfTile * side, kHalfTile * side}; }
    [[nodiscard]] Bearing spacing() const {
        return kFullTurn / static_cast<Bearing>(starts.size());
    }
    [[nodiscard]] const Start& nearest_start(Tile tile) const;
    /// How far from each start lie the mines that seats must go out and hold.
    [[nodiscard]] std::int32_t outpost_distance() const;
};

[[nodiscard]] Layout lay_out(const MatchSetup& setup, Random& random);

} // namespace cohort::engine
