#pragma once

#include "engine/core/vec.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

// Directions and lengths from small tables: a crowd asks for too many to take square roots.

namespace cohort::engine {

/// A direction in 256ths of a turn, from +x towards +y.
using Bearing = std::uint8_t;
inline constexpr std::int32_t kFullTurn = 256;
inline constexpr std::int32_t kHalfTurn = kFullTurn / 2;
inline constexpr std::int32_t kQuarterTurn = kFullTurn / 4;
inline constexpr std::int32_t kBearingsPerFacing = kFullTurn / kFacings;

namespace tables {

inline constexpr std::int32_t kSteps = 256;
inline constexpr std::int32_t kUnitBits = 14;

/// For a slope of n / kSteps: its bearing, and its length for each unit of run.
struct Slope {
    std::uint16_t secant;
    Bearing bearing;
};
extern const std::array<Slope, kSteps + 1> kSlopes;
/// By bearing.
extern const std::array<std::int16_t, kFullTurn> kSines;
/// The bearing whose sine is n / kSteps.
extern const std::array<Bearing, kSteps + 1> kArcSines;

} // namespace tables

/// An offset as length and direction. The length is right to two parts in a thousand.
struct Polar {
    Fixed length;
    Bearing bearing = 0;
};

[[nodiscard]] inline Polar polar(Vec offset) {
    const std::int32_t x = abs(offset.x).raw;
    const std::int32_t y = abs(offset.y).raw;
    const std::int64_t run = std::max({x, y, 1});
    const std::int64_t rise = std::min(x, y);
    const tables::Slope slope = tables::kSlopes[(rise * tables::kSteps + run / 2) / run];
    std::int32_t bearing = y > x ? kQuarterTurn - slope.bearing : slope.bearing;
    bearing = offset.x.raw < 0 ? kHalfTurn - bearing : bearing;
    bearing = offset.y.raw < 0 ? -bearing : bearing;
    return {Fixed::from_raw(run * slope.secant >> tables::kUnitBits),
            static_cast<Bearing>(bearing)};
}

/// The offset of `length` along `bearing`.
[[nodiscard]] inline Vec along(Bearing bearing, Fixed length) {
    const auto part = [length](std::int32_t turn) {
        return scale_trunc(length, tables::kSines[turn % kFullTurn], 1 << tables::kUnitBits);
    };
    return {part(bearing + kQuarterTurn), part(bearing)};
}

/// The turn from one bearing to another, from -128 to 127.
[[nodiscard]] constexpr std::int32_t turn_between(Bearing from, Bearing to) {
    return static_cast<std::int8_t>(to - from);
}

[[nodiscard]] constexpr std::int32_t angle_between(Bearing a, Bearing b) {
    const std::int32_t turn = turn_between(a, b);
    return turn < 0 ? -turn : turn;
}

[[nodiscard]] constexpr Bearing turned(Bearing bearing, std::int32_t turn) {
    return static_cast<Bearing>(bearing + turn);
}

[[nodiscard]] constexpr Bearing bearing_of_facing(std::uint8_t facing) {
    return static_cast<Bearing>(facing * kBearingsPerFacing);
}

[[nodiscard]] constexpr std::uint8_t facing_of_bearing(Bearing bearing) {
    return turned(bearing, kBearingsPerFacing / 2) / kBearingsPerFacing;
}

} // namespace cohort::engine
