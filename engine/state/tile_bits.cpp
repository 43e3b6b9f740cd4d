#include "engine/state/tile_bits.hpp"

#include <algorithm>
#include <bit>

namespace cohort::engine {

constinit const TileBits::Discs TileBits::kDiscs = [] {
    Discs discs{};
    for (std::int32_t radius = 0; radius <= kMaxRadius; ++radius) {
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

void TileBits::add(const TileBits& other) {
    std::ranges::transform(words_, other.words_, words_.begin(),
                           [](std::uint64_t ours, std::uint64_t theirs) { return ours | theirs; });
}

bool TileBits::well_formed() const {
    return width_ >= 0 && width_ <= kMaxMapSide && height_ >= 0 && height_ <= kMaxMapSide &&
           words_.size() == static_cast<std::size_t>(strips()) * height_;
}

} // namespace cohort::engine
