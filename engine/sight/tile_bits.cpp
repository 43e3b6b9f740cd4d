#include "engine/sight/tile_bits.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace cohort::engine {
namespace {

constexpr std::int32_t kDiscRows = 2 * TileBits::kMaxRadius + 1;
using DiscRows = std::array<std::uint64_t, kDiscRows>;

/// For each radius, the rows of its disc from the top, with its leftmost column in bit 0.
constexpr auto kDiscs = [] {
    std::array<DiscRows, TileBits::kMaxRadius + 1> discs{};
    for (std::int32_t radius = 0; radius <= TileBits::kMaxRadius; ++radius) {
        for (std::int32_t y = -radius; y <= radius; ++y) {
            std::int32_t half = radius;
            while (half * half + y * y > radius * radius + radius) {
                --half;
            }
            discs[radius][y + radius] = ((std::uint64_t{2} << 2 * half) - 1) << (radius - half);
        }
    }
    return discs;
}();

} // namespace

TileBits::TileBits(std::int32_t width, std::int32_t height)
    : width_{width}, height_{height}, words_(static_cast<std::size_t>(strips()) * height) {}

bool TileBits::any(TileRect area) const {
    return area.clipped_to(bounds()).any([this](Tile tile) { return (*this)[tile]; });
}

std::int32_t TileBits::count() const {
    std::int32_t total = 0;
    for (std::int32_t strip = 0; strip < strips(); ++strip) {
        const std::int32_t unused = std::max(0, (strip + 1) * kStripWidth - width_);
        for (std::int32_t y = 0; y < height_; ++y) {
            total += std::popcount(words_[strip * height_ + y] << unused);
        }
    }
    return total;
}

void TileBits::fill(bool value) {
    std::ranges::fill(words_, value ? ~std::uint64_t{0} : 0);
}

void TileBits::add_disc(Tile middle, std::int32_t radius) {
    const std::int32_t top = std::max(middle.y - radius, 0);
    const std::int32_t rows = std::min(middle.y + radius + 1, height_) - top;
    const std::uint64_t* disc = &kDiscs[radius][top - (middle.y - radius)];
    // Shifted by a strip, so that a disc over the left edge divides like any other.
    const std::int32_t left = middle.x - radius + kStripWidth;
    const std::int32_t strip = left / kStripWidth - 1;
    const std::int32_t shift = left % kStripWidth;

    if (strip >= 0) {
        std::uint64_t* words = &words_[strip * height_ + top];
        for (std::int32_t row = 0; row < rows; ++row) {
            words[row] |= disc[row] << shift;
        }
    }
    if (shift + 2 * radius >= kStripWidth && strip + 1 < strips()) {
        std::uint64_t* words = &words_[(strip + 1) * height_ + top];
        for (std::int32_t row = 0; row < rows; ++row) {
            words[row] |= disc[row] >> (kStripWidth - shift);
        }
    }
}

void TileBits::add(const TileBits& other) {
    std::ranges::transform(words_, other.words_, words_.begin(),
                           [](std::uint64_t ours, std::uint64_t theirs) { return ours | theirs; });
}

bool TileBits::well_formed() const {
    return width_ >= 0 && width_ <= kMaxMapSide && height_ >= 0 && height_ <= kMaxMapSide &&
           words_.size() == static_cast<std::size_t>(strips()) * height_;
}

} // namespace cohort::engine
