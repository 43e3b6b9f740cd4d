#pragma once

#include "engine/core/seat.hpp"
#include "engine/paths/open_tiles.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace cohort::engine {

class PathLayer;

/// Where each seat may walk, and everything derived from that to find routes quickly.
///
/// A value whose copies share their data, so copying costs a few pointers. Every answer depends on
/// the present tiles alone, never on the order of changes, so it need not be saved or hashed.
class PathGrid {
public:
    /// A grid without tiles.
    PathGrid();
    /// `tiles` holds, row by row, the seats that may walk on each. For a whole map this is far
    /// cheaper than `set` on each tile.
    PathGrid(std::int32_t width, std::int32_t height, std::span<const SeatSet> tiles);

    [[nodiscard]] std::int32_t width() const { return open_[kNature]->width(); }
    [[nodiscard]] std::int32_t height() const { return open_[kNature]->height(); }

    /// Opens the part of `area` that is on the map to `walkers`, and to no other seats.
    void set(TileRect area, SeatSet walkers);

    /// False off the map.
    [[nodiscard]] bool passable(Tile tile, Seat seat) const { return open_tiles(seat).has(tile); }

    /// Whether every tile that the line touches, if only at a corner, is open. With `clearance`
    /// (under half a tile) the line must also keep that far from blocked tiles along both axes.
    [[nodiscard]] bool line_walkable(Vec from, Vec to, Seat seat, Fixed clearance = {}) const {
        return open_tiles(seat).has_line(from, to, clearance);
    }

    /// Whether a route joins two tiles, in constant time. False if either is blocked.
    [[nodiscard]] bool connected(Tile a, Tile b, Seat seat) const;

    /// The open tile whose centre is nearest to `point`; nothing only if no tile is open.
    [[nodiscard]] std::optional<Tile> nearest_open(Vec point, Seat seat) const;

    /// Among the tiles connected to `from`, the nearest to `area`, and of equals the nearest to
    /// `from`. Gives `from` itself if that is blocked.
    [[nodiscard]] Tile nearest_reachable(Tile from, TileRect area, Seat seat) const;

    /// One seat's open tiles, for loops that ask often. Valid until the next `set`.
    [[nodiscard]] const OpenTiles& open_tiles(Seat seat) const { return *open_[seat]; }
    [[nodiscard]] const PathLayer& layer(Seat seat) const { return *layers_[seat]; }

private:
    void assign(Seat seat, std::shared_ptr<const PathLayer> layer);

    /// Seats that have always passed the same gates share one layer.
    PerSeat<std::shared_ptr<const PathLayer>> layers_;
    /// Points into `layers_`, so that `passable` inlines while the layer stays out of this header.
    PerSeat<const OpenTiles*> open_;
};

} // namespace cohort::engine
