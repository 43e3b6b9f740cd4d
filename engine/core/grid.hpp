#pragma once

#include "engine/core/random.hpp"
#include "engine/core/shared.hpp"
#include "engine/core/vec.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace cohort::engine {

/// An integer or an enum for each tile of the map. Copies share the cells until one changes them,
/// and the hash is kept up to date, so neither copying nor hashing depends on the map's size.
template <class Cell>
class Grid {
public:
    Grid() = default;
    /// All cells start at zero.
    Grid(std::int32_t width, std::int32_t height)
        : width_{width}, height_{height},
          cells_{std::vector<Cell>(static_cast<std::size_t>(width * height))} {}

    [[nodiscard]] std::int32_t width() const { return width_; }
    [[nodiscard]] std::int32_t height() const { return height_; }
    [[nodiscard]] TileRect bounds() const { return {{}, {width_, height_}}; }
    [[nodiscard]] bool contains(Tile tile) const { return bounds().contains(tile); }

    /// The tile must be on the map.
    [[nodiscard]] Cell operator[](Tile tile) const { return (*cells_)[index_of(tile)]; }
    /// Row by row.
    [[nodiscard]] std::span<const Cell> cells() const { return *cells_; }

    void set(Tile tile, Cell cell) {
        const std::size_t index = index_of(tile);
        const Cell before = (*cells_)[index];
        if (before != cell) {
            hash_ += hash_of(index, cell) - hash_of(index, before);
            cells_.edit()[index] = cell;
        }
    }

    /// Depends on the cells alone, so it also serves as a version for whoever caches a picture.
    [[nodiscard]] std::uint64_t content_hash() const { return hash_; }

    static void fields(auto& self, auto& field) {
        field("width", self.width_);
        field("height", self.height_);
        field("cells", self.cells_);
    }
    [[nodiscard]] bool well_formed() const {
        return width_ >= 0 && width_ <= kMaxMapSide && height_ >= 0 && height_ <= kMaxMapSide &&
               cells_->size() == static_cast<std::size_t>(width_) * height_;
    }
    void after_load() {
        hash_ = 0;
        for (std::size_t index = 0; index < cells_->size(); ++index) {
            hash_ += hash_of(index, (*cells_)[index]);
        }
    }

private:
    static_assert(sizeof(Cell) <= sizeof(std::uint32_t));

    [[nodiscard]] std::size_t index_of(Tile tile) const {
        return static_cast<std::size_t>(tile.y) * width_ + tile.x;
    }
    static std::uint64_t hash_of(std::uint64_t index, Cell cell) {
        return cell == Cell{} ? 0 : scramble(index << 32 | static_cast<std::uint32_t>(cell));
    }

    std::int32_t width_ = 0;
    std::int32_t height_ = 0;
    Shared<std::vector<Cell>> cells_;
    std::uint64_t hash_ = 0;
};

} // namespace cohort::engine
