#include "engine/paths/open_tiles.hpp"

#include "engine/core/tile_steps.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace cohort::engine {
namespace {

// Lines are followed in quarters of the smallest Fixed. A position then stands for the middle of
// its quantum, never on a tile's edge.
constexpr std::int64_t kFinePerRaw = 4;
constexpr std::int64_t kFineTile = kFinePerRaw * Fixed::kOne;
constexpr int kFineTileBits = std::countr_zero(static_cast<std::uint64_t>(kFineTile));
/// Enough to catch a corner that a line meets exactly, despite that shift and the rounding.
constexpr std::int64_t kFineGraze = 4;
constexpr int kSlopeBits = 32;
constexpr std::int64_t kHalfSlopeUnit = std::int64_t{1} << (kSlopeBits - 1);

constexpr std::int32_t tile_at_fine(std::int64_t fine) {
    return static_cast<std::int32_t>(fine >> kFineTileBits);
}

} // namespace

OpenTiles::OpenTiles(std::int32_t width, std::int32_t height)
    : width_{width}, height_{height},
      row_bits_{((static_cast<std::uint32_t>(width) + kWordBits - 1) / kWordBits + 1) * kWordBits},
      words_(static_cast<std::size_t>(height + 2) * (row_bits_ / kWordBits) + 2) {}

void OpenTiles::set(Tile tile, bool open) {
    const std::uint32_t bit = bit_of(tile);
    const std::uint64_t mask = std::uint64_t{1} << (bit % kWordBits);
    std::uint64_t& word = words_[bit / kWordBits];
    word = open ? word | mask : word & ~mask;
}

std::uint32_t OpenTiles::steps_from(Tile tile) const {
    const std::uint32_t west = bit_of(tile) - 1;
    return allowed_steps(static_cast<std::uint32_t>(bits_from(west - row_bits_)),
                         static_cast<std::uint32_t>(bits_from(west)),
                         static_cast<std::uint32_t>(bits_from(west + row_bits_)));
}

OpenTiles::Scan OpenTiles::scan(Tile tile, Tile ahead, std::int32_t most_steps) const {
    return ahead.x != 0 ? scan_row(tile, ahead.x > 0, most_steps)
                        : scan_column(tile, ahead.y > 0, most_steps);
}

// Each pass reads the tile reached and the 63 ahead of it, in three rows.
OpenTiles::Scan OpenTiles::scan_row(Tile tile, bool eastwards, std::int32_t most_steps) const {
    constexpr std::int32_t kAhead = kWordBits - 1;
    for (std::int32_t steps = 0; steps < most_steps; steps += kAhead) {
        const std::uint32_t bit =
            bit_of({eastwards ? tile.x + steps : tile.x - steps - kAhead, tile.y});
        const std::uint64_t level = bits_from(bit);
        const std::uint64_t above = bits_from(bit - row_bits_);
        const std::uint64_t below = bits_from(bit + row_bits_);
        const std::int32_t to_wall = eastwards ? std::countr_one(level) : std::countl_one(level);
        const std::int32_t to_corner =
            eastwards ? std::countr_zero((above & ~above << 1U) | (below & ~below << 1U))
                      : std::countl_zero((above & ~above >> 1U) | (below & ~below >> 1U));
        if (to_corner < to_wall && steps + to_corner <= most_steps) {
            return {steps + to_corner, true};
        }
        if (to_wall <= kAhead) {
            return {std::min(steps + to_wall - 1, most_steps), false};
        }
    }
    return {most_steps, false};
}

OpenTiles::Scan OpenTiles::scan_column(Tile tile, bool southwards, std::int32_t most_steps) const {
    constexpr std::uint64_t kMiddle = 0b010;
    constexpr std::uint64_t kSides = 0b101;
    const std::uint32_t stride = southwards ? row_bits_ : 0 - row_bits_;
    std::uint32_t bit = bit_of(tile) - 1;
    std::uint64_t behind = bits_from(bit);
    for (std::int32_t steps = 1; steps <= most_steps; ++steps) {
        const std::uint64_t level = bits_from(bit += stride);
        if ((level & kMiddle) == 0) {
            return {steps - 1, false};
        }
        if ((level & ~behind & kSides) != 0) {
            return {steps, true};
        }
        behind = level;
    }
    return {most_steps, false};
}

Columns OpenTiles::opening_below(Tile tile) const {
    const std::uint32_t start = bit_of(tile);
    const auto both_rows = [&](std::uint32_t bit) {
        return bits_from(bit) & bits_from(bit + row_bits_);
    };
    std::uint32_t end = start;
    for (std::uint32_t run = kWordBits; run == kWordBits; end += run) {
        run = static_cast<std::uint32_t>(std::countr_one(both_rows(end)));
    }
    std::uint32_t begin = start;
    for (std::uint32_t run = kWordBits; run == kWordBits; begin -= run) {
        run = static_cast<std::uint32_t>(std::countl_one(both_rows(begin - kWordBits)));
    }
    return {tile.x - static_cast<std::int32_t>(start - begin),
            tile.x + static_cast<std::int32_t>(end - start) - 1};
}

bool OpenTiles::has_line(Vec from, Vec to, Fixed clearance) const {
    const auto fine = [](Vec point) {
        return FinePoint{point.x.raw * kFinePerRaw + 2, point.y.raw * kFinePerRaw + 2};
    };
    const std::int64_t radius = std::max<std::int64_t>(clearance.raw, 0) * kFinePerRaw;
    const auto inside = [&](FinePoint point) {
        return point.x >= radius && point.x + radius < width_ * kFineTile && point.y >= radius &&
               point.y + radius < height_ * kFineTile;
    };
    return inside(fine(from)) && inside(fine(to)) &&
           has_sweep(fine(from), fine(to), radius, kFineGraze);
}

bool OpenTiles::has_lane(Tile from, Tile to) const {
    const auto fine = [](Tile tile) {
        return FinePoint{tile.x * kFineTile + kFineTile / 2, tile.y * kFineTile + kFineTile / 2};
    };
    return bounds().contains(from) && bounds().contains(to) &&
           has_sweep(fine(from), fine(to), kFineTile / 2 - 1, 0);
}

inline bool OpenTiles::has_run(Tile first, std::uint32_t count) const {
    std::uint32_t bit = bit_of(first);
    for (; count > kWordBits; count -= kWordBits, bit += kWordBits) {
        if (~bits_from(bit) != 0) {
            return false;
        }
    }
    return ~bits_from(bit) << (kWordBits - count) == 0;
}

// A square slides along the line. In each row it covers one run of columns. Between the
// ends, but not beyond them, it is `graze` larger.
bool OpenTiles::has_sweep(FinePoint from, FinePoint to, std::int64_t radius,
                          std::int64_t graze) const {
    if (from.y > to.y) {
        std::swap(from, to);
    }
    const std::int64_t rise = to.y - from.y;
    const std::int64_t slope = rise == 0 ? 0 : ((to.x - from.x) << kSlopeBits) / rise;
    const auto x_after = [&](std::int64_t down) {
        return from.x + ((down * slope + kHalfSlopeUnit) >> kSlopeBits);
    };
    const std::int64_t left = std::min(from.x, to.x) - radius;
    const std::int64_t right = std::max(from.x, to.x) + radius;
    const std::int64_t reach = radius + graze;
    const std::int32_t last_row = tile_at_fine(to.y + radius);
    for (std::int32_t row = tile_at_fine(from.y - radius); row <= last_row; ++row) {
        const std::int64_t enters = row * kFineTile - reach - from.y;
        const std::int64_t leaves = enters + kFineTile + 2 * reach;
        const std::int64_t a = x_after(std::max<std::int64_t>(enters, 0));
        const std::int64_t b = leaves >= rise ? to.x : x_after(leaves);
        const std::int32_t first = tile_at_fine(std::max(std::min(a, b) - reach, left));
        const std::int32_t last = tile_at_fine(std::min(std::max(a, b) + reach, right));
        if (!has_run({first, row}, static_cast<std::uint32_t>(last - first + 1))) {
            return false;
        }
    }
    return true;
}

} // namespace cohort::engine
