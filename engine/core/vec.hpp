#pragma once

#include "engine/core/fixed.hpp"

#include <array>
#include <cstdint>

namespace cohort::engine {

inline constexpr std::int32_t kMaxMapSide = 1024;

/// A point or an offset on the ground, in tiles.
struct Vec {
    Fixed x;
    Fixed y;

    friend constexpr auto operator<=>(Vec, Vec) = default;
    friend constexpr Vec operator-(Vec a) { return {-a.x, -a.y}; }
    friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec operator*(Vec a, std::int32_t times) { return {a.x * times, a.y * times}; }
    constexpr Vec& operator+=(Vec other) { return *this = *this + other; }
    constexpr Vec& operator-=(Vec other) { return *this = *this - other; }

    static void fields(auto& self, auto& field) {
        field("x", self.x);
        field("y", self.y);
    }
};

/// The products have 32 bits of fraction, like `squared`.
constexpr std::int64_t dot(Vec a, Vec b) {
    return std::int64_t{a.x.raw} * b.x.raw + std::int64_t{a.y.raw} * b.y.raw;
}
constexpr std::int64_t cross(Vec a, Vec b) {
    return std::int64_t{a.x.raw} * b.y.raw - std::int64_t{a.y.raw} * b.x.raw;
}
constexpr std::int64_t length_squared(Vec a) {
    return dot(a, a);
}
constexpr std::int64_t distance_squared(Vec a, Vec b) {
    return length_squared(a - b);
}
constexpr bool within(Vec a, Vec b, Fixed reach) {
    return distance_squared(a, b) <= squared(reach);
}

/// Rounded down.
inline Fixed length(Vec a) {
    return Fixed::from_raw(isqrt(static_cast<std::uint64_t>(length_squared(a))));
}
inline Fixed distance(Vec a, Vec b) {
    return length(a - b);
}

constexpr Vec scale_trunc(Vec a, std::int64_t numerator, std::int64_t denominator) {
    return {scale_trunc(a.x, numerator, denominator), scale_trunc(a.y, numerator, denominator)};
}

/// The same direction at another length, rounded towards zero. Zero stays zero.
inline Vec with_length(Vec a, Fixed wanted) {
    const Fixed present = length(a);
    return present.raw == 0 ? Vec{} : scale_trunc(a, wanted.raw, present.raw);
}

inline constexpr std::uint8_t kFacings = 8;

/// The nearest of eight facings: f looks along 45 degrees times f, from +x towards +y.
constexpr std::uint8_t facing_of(Vec direction) {
    constexpr Fixed kTangentOfHalfAFacing = Fixed::from_ratio(41'421, 100'000);
    const bool west = direction.x.raw < 0;
    const bool north = direction.y.raw < 0;
    if (abs(direction.y) <= mul_floor(abs(direction.x), kTangentOfHalfAFacing)) {
        return west ? 4 : 0;
    }
    if (abs(direction.x) <= mul_floor(abs(direction.y), kTangentOfHalfAFacing)) {
        return north ? 6 : 2;
    }
    if (west) {
        return north ? 5 : 3;
    }
    return north ? 7 : 1;
}

/// A square of the map. Tile (x, y) has its centre at (x + 0.5, y + 0.5).
struct Tile {
    std::int32_t x = 0;
    std::int32_t y = 0;

    friend constexpr auto operator<=>(Tile, Tile) = default;
    friend constexpr Tile operator+(Tile a, Tile b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Tile operator-(Tile a, Tile b) { return {a.x - b.x, a.y - b.y}; }

    static void fields(auto& self, auto& field) {
        field("x", self.x);
        field("y", self.y);
    }
};

/// The steps to the tiles that share an edge with a tile, in turn round it.
inline constexpr std::array kFourWays{Tile{1, 0}, Tile{0, 1}, Tile{-1, 0}, Tile{0, -1}};

constexpr Tile tile_of(Vec point) {
    return {point.x.floor(), point.y.floor()};
}
/// The tile's point with the lowest x and y.
constexpr Vec corner_of(Tile tile) {
    return {Fixed::from_int(tile.x), Fixed::from_int(tile.y)};
}
constexpr Vec centre_of(Tile tile) {
    return corner_of(tile) + Vec{kHalfTile, kHalfTile};
}

/// A rectangle of tiles: `low` is inside it, `high` just outside.
struct TileRect {
    Tile low;
    Tile high;

    static constexpr TileRect square(Tile corner, std::int32_t side) {
        return {corner, corner + Tile{side, side}};
    }

    [[nodiscard]] constexpr std::int32_t width() const { return high.x - low.x; }
    [[nodiscard]] constexpr std::int32_t height() const { return high.y - low.y; }
    [[nodiscard]] constexpr bool contains(Tile tile) const {
        return tile.x >= low.x && tile.x < high.x && tile.y >= low.y && tile.y < high.y;
    }
    [[nodiscard]] constexpr bool contains(TileRect other) const {
        return other.low.x >= low.x && other.high.x <= high.x && other.low.y >= low.y &&
               other.high.y <= high.y;
    }
    [[nodiscard]] constexpr bool overlaps(TileRect other) const {
        return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y &&
               other.low.y < high.y;
    }
    [[nodiscard]] constexpr TileRect grown(std::int32_t tiles) const {
        return {low - Tile{tiles, tiles}, high + Tile{tiles, tiles}};
    }
    [[nodiscard]] constexpr TileRect clipped_to(TileRect bounds) const {
        return {{low.x > bounds.low.x ? low.x : bounds.low.x,
                 low.y > bounds.low.y ? low.y : bounds.low.y},
                {high.x < bounds.high.x ? high.x : bounds.high.x,
                 high.y < bounds.high.y ? high.y : bounds.high.y}};
    }
    /// Calls `visit(tile)` for each tile, row by row.
    constexpr void each(auto&& visit) const {
        for (std::int32_t y = low.y; y < high.y; ++y) {
            for (std::int32_t x = low.x; x < high.x; ++x) {
                visit(Tile{x, y});
            }
        }
    }
    /// Whether `test(tile)` holds for some tile.
    [[nodiscard]] constexpr bool any(auto&& test) const {
        for (std::int32_t y = low.y; y < high.y; ++y) {
            for (std::int32_t x = low.x; x < high.x; ++x) {
                if (test(Tile{x, y})) {
                    return true;
                }
            }
        }
        return false;
    }

    friend constexpr bool operator==(TileRect, TileRect) = default;

    static void fields(auto& self, auto& field) {
        field("low", self.low);
        field("high", self.high);
    }
};

constexpr Vec centre_of(TileRect area) {
    return {kHalfTile * (area.low.x + area.high.x), kHalfTile * (area.low.y + area.high.y)};
}

/// The point of the rectangle, edges included, that is nearest to `point`.
constexpr Vec nearest_point(TileRect area, Vec point) {
    const auto clamp = [](Fixed value, std::int32_t low, std::int32_t high) {
        const Fixed least = Fixed::from_int(low);
        const Fixed most = Fixed::from_int(high);
        return value < least ? least : (value > most ? most : value);
    };
    return {clamp(point.x, area.low.x, area.high.x), clamp(point.y, area.low.y, area.high.y)};
}
constexpr std::int64_t distance_squared(TileRect area, Vec point) {
    return distance_squared(nearest_point(area, point), point);
}

} // namespace cohort::engine
