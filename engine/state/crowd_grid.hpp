#pragma once

#include "engine/state/body.hpp"

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace cohort::engine {

/// Who stands on each tile, and on which tiles each seat has somebody. A tile's bodies are chained
/// in the order of their slots, so the grid follows from the positions alone and is never saved.
class CrowdGrid {
public:
    /// Occupied tiles are kept as one 64-bit word for each seat and square block of this side.
    static constexpr std::int32_t kBlockSide = 8;

    CrowdGrid() = default;
    /// `seats` counts nature too.
    CrowdGrid(std::int32_t width, std::int32_t height, std::int32_t seats);

    void insert(std::span<Body> bodies, UnitSlot slot, Tile tile);
    void erase(std::span<Body> bodies, UnitSlot slot, Tile tile);

    [[nodiscard]] TileRect bounds() const { return {{}, {width_, height_}}; }

    /// The head of a tile's chain. The tile may lie one step off the map.
    [[nodiscard]] UnitSlot first_on(Tile tile) const { return first_[cell_of(tile)]; }

    /// Calls `visit(slot)` for each body on the tiles of `area`.
    void each_in(std::span<const Body> bodies, TileRect area, auto&& visit) const {
        area.clipped_to(bounds()).each([&](Tile tile) {
            for (UnitSlot slot = first_on(tile); slot != kNoSlot;
                 slot = bodies[slot].next_on_tile) {
                visit(slot);
            }
        });
    }

    /// Whether one of `seats` stands in `area`, which lies on the map.
    [[nodiscard]] bool any_in(TileRect area, SeatSet seats) const {
        return blocks_of(area).any([&](Tile block) { return occupied(block, area, seats) != 0; });
    }

    /// Calls `visit(slot, body)` for each body of `seats` in `area`, which lies on the map. Tiles
    /// without any cost nothing. It goes on to the next tile after `most_per_tile`.
    void each_of(std::span<const Body> bodies, TileRect area, SeatSet seats, auto&& visit,
                 std::int32_t most_per_tile) const {
        blocks_of(area).each([&](Tile block) {
            for (std::uint64_t tiles = occupied(block, area, seats); tiles != 0;
                 tiles &= tiles - 1) {
                const std::int32_t bit = std::countr_zero(tiles);
                UnitSlot slot = first_on({block.x * kBlockSide + bit % kBlockSide,
                                          block.y * kBlockSide + bit / kBlockSide});
                for (std::int32_t left = most_per_tile; slot != kNoSlot && left > 0;
                     slot = bodies[slot].next_on_tile) {
                    if (seats.contains(bodies[slot].owner)) {
                        --left;
                        visit(slot, bodies[slot]);
                    }
                }
            }
        });
    }

private:
    [[nodiscard]] static TileRect blocks_of(TileRect area) {
        return {{area.low.x / kBlockSide, area.low.y / kBlockSide},
                {(area.high.x + kBlockSide - 1) / kBlockSide,
                 (area.high.y + kBlockSide - 1) / kBlockSide}};
    }

    /// Bit 8y + x says whether that tile of a block is in `area`.
    [[nodiscard]] static std::uint64_t part_in(Tile block, TileRect area) {
        constexpr std::uint64_t kEachRow = 0x0101'0101'0101'0101;
        constexpr std::uint64_t kAll = ~std::uint64_t{0};
        const Tile corner{block.x * kBlockSide, block.y * kBlockSide};
        const TileRect part = TileRect{area.low - corner, area.high - corner}.clipped_to(
            {{}, {kBlockSide, kBlockSide}});
        const std::uint64_t columns = ((1U << part.high.x) - (1U << part.low.x)) * kEachRow;
        return columns & kAll << kBlockSide * part.low.y &
               kAll >> kBlockSide * (kBlockSide - part.high.y);
    }

    /// The tiles of a block that are in `area` and have one of `seats` on them.
    [[nodiscard]] std::uint64_t occupied(Tile block, TileRect area, SeatSet seats) const {
        const std::uint64_t* words = &occupied_[word_of(block)];
        std::uint64_t tiles = 0;
        for (unsigned left = seats.bits & ((1U << seats_) - 1); left != 0; left &= left - 1) {
            tiles |= words[std::countr_zero(left)];
        }
        return tiles == 0 ? 0 : tiles & part_in(block, area);
    }
    [[nodiscard]] std::size_t cell_of(Tile tile) const {
        return static_cast<std::size_t>(tile.y + 1) * (width_ + 2) + (tile.x + 1);
    }
    [[nodiscard]] std::size_t word_of(Tile block) const {
        return (static_cast<std::size_t>(block.y) * blocks_across_ + block.x) * seats_;
    }
    void mark(Tile tile, Seat seat, bool occupied);

    std::int32_t width_ = 0;
    std::int32_t height_ = 0;
    std::int32_t blocks_across_ = 0;
    std::int32_t seats_ = 0;
    std::vector<UnitSlot> first_;
    std::vector<std::uint64_t> occupied_;
};

// Inline, since movement calls these for every body that changes tile.

inline void CrowdGrid::insert(std::span<Body> bodies, UnitSlot slot, Tile tile) {
    UnitSlot* link = &first_[cell_of(tile)];
    while (*link < slot) {
        link = &bodies[*link].next_on_tile;
    }
    bodies[slot].next_on_tile = *link;
    *link = slot;
    mark(tile, bodies[slot].owner, true);
}

inline void CrowdGrid::erase(std::span<Body> bodies, UnitSlot slot, Tile tile) {
    const Seat owner = bodies[slot].owner;
    bool companion = false;
    for (UnitSlot* link = &first_[cell_of(tile)]; *link != kNoSlot;) {
        Body& body = bodies[*link];
        if (*link == slot) {
            *link = body.next_on_tile;
        } else {
            companion = companion || body.owner == owner;
            link = &body.next_on_tile;
        }
    }
    mark(tile, owner, companion);
}

inline void CrowdGrid::mark(Tile tile, Seat seat, bool occupied) {
    const auto x = static_cast<unsigned>(tile.x);
    const auto y = static_cast<unsigned>(tile.y);
    const unsigned bit = y % kBlockSide * kBlockSide + x % kBlockSide;
    std::uint64_t& word =
        occupied_[word_of({tile.x / kBlockSide, tile.y / kBlockSide}) + seat.number];
    word = (word & ~(std::uint64_t{1} << bit)) | std::uint64_t{occupied} << bit;
}

} // namespace cohort::engine
