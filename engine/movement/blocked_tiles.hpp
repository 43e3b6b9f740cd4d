#pragma once

#include "engine/movement/barred_directions.hpp"
#include "engine/movement/directions.hpp"
#include "engine/movement/steering.hpp"
#include "engine/paths/open_tiles.hpp"

namespace cohort::engine {

/// The tiles around a body: bit 3(y + 1) + x + 1 is set if the one at that offset is blocked.
class BlockedTiles {
public:
    BlockedTiles(const OpenTiles& ground, Vec position) : tile_{tile_of(position)} {
        constexpr unsigned kRow = 7;
        for (std::int32_t y = -1; y <= 1; ++y) {
            blocked_ |= (~ground.row_from(tile_ + Tile{-1, y}) & kRow) << 3 * (y + 1);
        }
    }

    [[nodiscard]] bool any() const { return blocked_ != 0; }

    /// The directions in which the body stands against a wall.
    [[nodiscard]] BarredDirections barred(Vec position) const {
        constexpr Fixed kAgainst = kWallMargin + Fixed::from_ratio(1, 16);
        BarredDirections barred;
        const Tile side = sides_within(position, kAgainst);
        if (side.x != 0 && blocked({side.x, 0})) {
            barred.bar(side.x > 0 ? 0 : kHalfTurn, kQuarterTurn);
        }
        if (side.y != 0 && blocked({0, side.y})) {
            barred.bar(turned(0, side.y * kQuarterTurn), kQuarterTurn);
        }
        return barred;
    }

    /// Where a step from `from` to `to` ends if it slides along walls and round their corners.
    [[nodiscard]] Vec slide(Vec from, Vec to) const {
        const Tile side = sides_within(to, kWallMargin);
        bool stop_x = side.x != 0 && blocked({side.x, 0});
        bool stop_y = side.y != 0 && blocked({0, side.y});
        const Vec middle = centre_of(tile_);
        if (!stop_x && !stop_y && side.x != 0 && side.y != 0 && blocked(side)) {
            const Vec corner = middle + Vec{kHalfTile * side.x, kHalfTile * side.y};
            stop_x = cross(corner - from, to - from) * side.x * side.y > 0;
            stop_y = !stop_x;
        }
        return {stop_x ? middle.x + (kHalfTile - kWallMargin) * side.x : to.x,
                stop_y ? middle.y + (kHalfTile - kWallMargin) * side.y : to.y};
    }

private:
    [[nodiscard]] bool blocked(Tile offset) const {
        return (blocked_ >> (3 * offset.y + offset.x + 4) & 1) != 0;
    }

    /// On each axis, the edge of the tile that `point` is past or within `margin` of, or zero.
    [[nodiscard]] Tile sides_within(Vec point, Fixed margin) const {
        const Vec offset = point - centre_of(tile_);
        const auto side = [limit = kHalfTile - margin](Fixed along_axis) {
            return static_cast<int>(along_axis > limit) - static_cast<int>(along_axis < -limit);
        };
        return {side(offset.x), side(offset.y)};
    }

    Tile tile_;
    unsigned blocked_ = 0;
};

} // namespace cohort::engine
