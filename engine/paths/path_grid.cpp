#include "engine/paths/path_grid.hpp"

#include "engine/core/assert.hpp"
#include "engine/paths/path_layer.hpp"

#include <bit>
#include <utility>

namespace cohort::engine {
namespace {

/// For each seat, the seats that may walk exactly where it may.
PerSeat<SeatSet> seats_alike(std::span<const SeatSet> tiles) {
    PerSeat<SeatSet> alike;
    alike.items.fill(SeatSet::all());
    for (const SeatSet walkers : tiles) {
        if (walkers.empty() || walkers == SeatSet::all()) {
            continue;
        }
        for (Seat seat; seat.number <= kMaxSeats; ++seat.number) {
            alike[seat] = walkers.contains(seat) ? alike[seat] & walkers : alike[seat] - walkers;
        }
    }
    return alike;
}

} // namespace

PathGrid::PathGrid() : PathGrid{0, 0, {}} {}

PathGrid::PathGrid(std::int32_t width, std::int32_t height, std::span<const SeatSet> tiles) {
    COHORT_ASSERT(width >= 0 && width <= kMaxMapSide && height >= 0 && height <= kMaxMapSide);
    COHORT_ASSERT(std::cmp_equal(tiles.size(), width * height));
    const PerSeat<SeatSet> alike = seats_alike(tiles);
    SectorCache cache;
    for (Seat seat; seat.number <= kMaxSeats; ++seat.number) {
        const Seat twin{static_cast<std::uint8_t>(std::countr_zero(alike[seat].bits))};
        if (twin < seat) {
            assign(seat, layers_[twin]);
            continue;
        }
        OpenTiles open{width, height};
        open.bounds().each(
            [&](Tile tile) { open.set(tile, tiles[tile.y * width + tile.x].contains(seat)); });
        assign(seat, std::make_shared<const PathLayer>(std::move(open), cache));
    }
}

void PathGrid::assign(Seat seat, std::shared_ptr<const PathLayer> layer) {
    open_[seat] = &layer->open();
    layers_[seat] = std::move(layer);
}

void PathGrid::set(TileRect area, SeatSet walkers) {
    area = area.clipped_to(open_[kNature]->bounds());
    const auto before = layers_;
    SectorCache cache;
    for (Seat seat; seat.number <= kMaxSeats; ++seat.number) {
        const bool open = walkers.contains(seat);
        Seat twin;
        while (before[twin] != before[seat] || walkers.contains(twin) != open) {
            ++twin.number;
        }
        if (twin < seat) {
            assign(seat, layers_[twin]);
        } else if (area.any([&](Tile tile) { return passable(tile, seat) != open; })) {
            assign(seat, std::make_shared<const PathLayer>(*before[seat], area, open, cache));
        }
    }
}

bool PathGrid::connected(Tile a, Tile b, Seat seat) const {
    const Island island = layer(seat).island(a);
    return island != kNoIsland && island == layer(seat).island(b);
}

std::optional<Tile> PathGrid::nearest_open(Vec point, Seat seat) const {
    return layer(seat).nearest_open(point);
}

Tile PathGrid::nearest_reachable(Tile from, TileRect area, Seat seat) const {
    const Island island = layer(seat).island(from);
    std::uint32_t work = 0;
    return island == kNoIsland ? from : layer(seat).nearest_on(island, area, from, work);
}

} // namespace cohort::engine
