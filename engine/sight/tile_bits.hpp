#pragma once

#include "engine/core/vec.hpp"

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

    [[nodiscard]] std::int32_t strips() const { return (width_ + kStripWidth - 1) / kStripWidth; }

    std::int32_t width_ = 0;
    std::int32_t height_ = 0;
    std::vector<std::uint64_t> words_; ///< Bits past the right edge mean nothing.
};

} // namespace cohort::engine
