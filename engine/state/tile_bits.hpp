#pragma once

#include "engine/core/vec.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace cohort::engine {

/// A bit for each tile of the map. It is stored in strips 64 tiles wide, each from top to bottom,
/// so that a disc is one or two runs of neighbouring words.
class TileBits {
public:
    static constexpr std::int32_t kMaxRadius = 31;

    TileBits() = default;
    TileBits(std::int32_t width, std::int32_t height);

    [[nodiscard]] TileRect bounds() const { return {{}, {width_, height_}}; }

    /// The tile must be on the map.
    [[nodiscard]] bool operator[](Tile tile) const {
        const auto x = static_cast<unsigned>(tile.x);
        return (words_[x / kStripWidth * height_ + tile.y] >> x % kStripWidth & 1) != 0;
    }
    /// Eight tiles of a row, from `first` in the lowest bit. Its x is a multiple of eight.
    [[nodiscard]] std::uint8_t byte_at(Tile first) const {
        const auto x = static_cast<unsigned>(first.x);
        return static_cast<std::uint8_t>(words_[x / kStripWidth * height_ + first.y] >>
                                         x % kStripWidth);
    }
    /// Whether some tile of `area` is set.
    [[nodiscard]] bool any(TileRect area) const;
    [[nodiscard]] std::int32_t count() const;

    void fill(bool value);
    /// Sets the tiles whose centres are within `radius` and a half of the centre of `middle`.
    void add_disc(Tile middle, std::int32_t radius);
    /// `other` has the same size.
    void add(const TileBits& other);

    bool operator==(const TileBits&) const = default;

    static void fields(auto& self, auto& field) {
        field("width", self.width_);
        field("height", self.height_);
        field("words", self.words_);
    }
    [[nodiscard]] bool well_formed() const;

private:
    static constexpr std::int32_t kStripWidth = 64;

    /// For each radius, the rows of its disc from the top, with its leftmost column in bit 0.
    using Discs = std::array<std::array<std::uint64_t, 2 * kMaxRadius + 1>, kMaxRadius + 1>;
    static const Discs kDiscs;

    [[nodiscard]] std::int32_t strips() const { return (width_ + kStripWidth - 1) / kStripWidth; }

    std::int32_t width_ = 0;
    std::int32_t height_ = 0;
    std::vector<std::uint64_t> words_; ///< Bits past the right edge mean nothing.
};

// Inline, since the fog calls it for every unit.
inline void TileBits::add_disc(Tile middle, std::int32_t radius) {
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

} // namespace cohort::engine
