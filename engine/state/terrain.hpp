#pragma once

#include "engine/core/grid.hpp"
#include "engine/core/vec.hpp"
#include "engine/rules/ids.hpp"
#include "engine/state/ground.hpp"

#include <cstdint>
#include <vector>

namespace cohort::engine {

struct Rules;

/// The kind of deposit on each tile, if any.
class DepositGrid {
public:
    DepositGrid() = default;
    DepositGrid(std::int32_t width, std::int32_t height) : cells_{width, height} {}

    // A cell holds the kind's index plus one, which wraps "none" round to zero.
    [[nodiscard]] DepositKindId operator[](Tile tile) const {
        return {static_cast<std::uint8_t>(cells_[tile] - 1)};
    }
    void set(Tile tile, DepositKindId kind) {
        cells_.set(tile, static_cast<std::uint8_t>(kind.index + 1));
    }

    [[nodiscard]] TileRect bounds() const { return cells_.bounds(); }
    [[nodiscard]] std::uint64_t content_hash() const { return cells_.content_hash(); }

    static void fields(auto& self, auto& field) { field("", self.cells_); }

private:
    Grid<std::uint8_t> cells_;
};

/// What is left on a tile whose deposit does not hold its kind's full amount.
struct Remainder {
    Tile tile;
    std::int32_t amount = 0;

    bool operator==(const Remainder&) const = default;

    static void fields(auto& self, auto& field) {
        field("tile", self.tile);
        field("amount", self.amount);
    }
};

/// The land and what can be gathered from it. Amounts change all the time, so they are kept apart
/// from the grids, which copies of a world can then go on sharing.
struct Terrain {
    Grid<Ground> ground;
    DepositGrid deposits;
    std::vector<Remainder> remainders; ///< Sorted by tile.

    [[nodiscard]] std::int32_t width() const { return ground.width(); }
    [[nodiscard]] std::int32_t height() const { return ground.height(); }
    [[nodiscard]] TileRect bounds() const { return ground.bounds(); }
    [[nodiscard]] bool contains(Tile tile) const { return ground.contains(tile); }
    /// The nearest point that is on the map.
    [[nodiscard]] Vec clamp(Vec point) const;

    /// What can still be gathered from a tile of the map.
    [[nodiscard]] std::int32_t amount(const Rules& rules, Tile tile) const;
    /// Zero forgets the tile's own amount.
    void set_amount(Tile tile, std::int32_t amount);

    static void fields(auto& self, auto& field) {
        field("ground", self.ground);
        field("deposits", self.deposits);
        field("remainders", self.remainders);
    }
};

} // namespace cohort::engine
