#pragma once

#include "engine/core/vec.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

/// The columns from `first` to `last`, both included.
struct Columns {
    std::int32_t first{};
    std::int32_t last{};
};

/// One bit for each tile that may be walked on, so that a row is tested 64 tiles at a time.
class OpenTiles {
public:
    /// Starts with every tile blocked.
    OpenTiles(std::int32_t width, std::int32_t height);

    [[nodiscard]] std::int32_t width() const { return width_; }
    [[nodiscard]] std::int32_t height() const { return height_; }
    [[nodiscard]] TileRect bounds() const { return {{}, {width_, height_}}; }

    /// False off the map.
    [[nodiscard]] bool has(Tile tile) const {
        const std::uint32_t bit = bit_of(tile);
        return bounds().contains(tile) && (words_[bit / kWordBits] >> (bit % kWordBits) & 1U) != 0;
    }
    void set(Tile tile, bool open);

    /// Bit n tells whether the tile n to the right of `tile` is open, as far as one tile past the
    /// map's edge. `tile` may lie one tile off the map.
    [[nodiscard]] std::uint64_t row_from(Tile tile) const { return bits_from(bit_of(tile)); }

    /// The steps that may be taken from a tile on the map, as a mask over `kSteps`.
    [[nodiscard]] std::uint32_t steps_from(Tile tile) const;

    struct Scan {
        std::int32_t steps;
        /// It stopped where a tile beside it is open and the one before that is not.
        bool past_corner;
    };
    /// Goes straight `ahead` from a tile on the map until it is blocked, has just passed a corner,
    /// or has taken `most_steps`.
    [[nodiscard]] Scan scan(Tile tile, Tile ahead, std::int32_t most_steps) const;

    /// The run of columns around `tile` that is open both in its row and in the row below.
    [[nodiscard]] Columns opening_below(Tile tile) const;

    /// See PathGrid::line_walkable.
    [[nodiscard]] bool has_line(Vec from, Vec to, Fixed clearance) const;
    /// Whether a square as large as a tile can slide straight from one tile to the other.
    [[nodiscard]] bool has_lane(Tile from, Tile to) const;

private:
    static constexpr std::uint32_t kWordBits = 64;

    struct FinePoint {
        std::int64_t x;
        std::int64_t y;
    };

    // A blocked word lies between rows, and a blocked row above and below the map.
    [[nodiscard]] std::uint32_t bit_of(Tile tile) const {
        return (static_cast<std::uint32_t>(tile.y) + 1) * row_bits_ + kWordBits +
               static_cast<std::uint32_t>(tile.x);
    }
    [[nodiscard]] std::uint64_t bits_from(std::uint32_t bit) const {
        const std::uint64_t* word = &words_[bit / kWordBits];
        const std::uint32_t shift = bit % kWordBits;
        return word[0] >> shift | word[1] << 1U << (kWordBits - 1 - shift);
    }
    [[nodiscard]] Scan scan_row(Tile tile, bool eastwards, std::int32_t most_steps) const;
    [[nodiscard]] Scan scan_column(Tile tile, bool southwards, std::int32_t most_steps) const;
    [[nodiscard]] bool has_run(Tile first, std::uint32_t count) const;
    [[nodiscard]] bool has_sweep(FinePoint from, FinePoint to, std::int64_t radius,
                                 std::int64_t graze) const;

    std::int32_t width_;
    std::int32_t height_;
    std::uint32_t row_bits_;
    std::vector<std::uint64_t> words_;
};

} // namespace cohort::engine
