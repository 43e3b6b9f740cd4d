#pragma once

#include "engine/core/random.hpp"
#include "engine/core/seat.hpp"
#include "engine/core/vec.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

struct MatchSetup;

/// An angle from +x towards +y, finer than a walker's `Bearing`. It may run past a full circle, but
/// not below zero.
using Azimuth = std::int32_t;
inline constexpr Azimuth kFullCircle = 4096;

/// The offset `length` long that points along `bearing`.
[[nodiscard]] Vec towards(Azimuth bearing, Fixed length);

struct Start {
    Seat seat;
    Tile tile;
    Azimuth bearing{}; ///< From the middle of the map.
    bool first_of_team{};
};

/// The size of a map, and its starts: evenly spaced on a circle, allies side by side.
struct Layout {
    std::int32_t side{};
    std::int32_t radius{};
    std::vector<Start> starts; ///< By rising bearing.

    [[nodiscard]] Vec middle() const { return {kHalfTile * side, kHalfTile * side}; }
    [[nodiscard]] Azimuth spacing() const {
        return kFullCircle / static_cast<Azimuth>(starts.size());
    }
    [[nodiscard]] const Start& nearest_start(Tile tile) const;
    /// How far from each start lie the mines that seats must go out and hold.
    [[nodiscard]] std::int32_t outpost_distance() const;
};

[[nodiscard]] Layout lay_out(const MatchSetup& setup, Random& random);

} // namespace cohort::engine
