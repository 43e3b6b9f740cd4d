#pragma once

#include "engine/core/tile_steps.hpp"
#include "engine/paths/open_tiles.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

namespace cohort::engine {

inline constexpr std::int32_t kSectorSide = 16;
inline constexpr std::size_t kSectorCells = 256;

/// A sector's sides, numbered like the straight steps that cross them.
inline constexpr std::uint32_t kWestSide = 0;
inline constexpr std::uint32_t kEastSide = 1;
inline constexpr std::uint32_t kNorthSide = 2;
inline constexpr std::uint32_t kSouthSide = 3;
/// Every other tile of a side can be an opening.
inline constexpr std::uint32_t kMostPortalsPerSide = 8;
inline constexpr std::uint32_t kMostPortals = kStraightSteps * kMostPortalsPerSide;

/// A tile's place within its sector, row by row.
using SectorCell = std::uint8_t;

/// The column and row of the sector that holds a tile of the map.
[[nodiscard]] constexpr Tile sector_of(Tile tile) {
    return {tile.x >> 4, tile.y >> 4};
}
[[nodiscard]] constexpr SectorCell cell_of(Tile tile) {
    return static_cast<SectorCell>((tile.y & 15) << 4 | (tile.x & 15));
}
[[nodiscard]] constexpr Tile tile_in(Tile sector, SectorCell cell) {
    return {sector.x * kSectorSide + (cell & 15), sector.y * kSectorSide + (cell >> 4)};
}
[[nodiscard]] constexpr TileRect tiles_of(Tile sector) {
    return TileRect::square(tile_in(sector, 0), kSectorSide);
}

/// All that a sector is derived from: its open tiles, and where each side can be crossed.
struct SectorShape {
    std::array<std::uint16_t, kSectorSide> rows{};
    std::array<std::uint16_t, kStraightSteps> crossings{};

    [[nodiscard]] static SectorShape of(const OpenTiles& open, Tile sector);
    auto operator<=>(const SectorShape&) const = default;
};

/// The middle of an opening in a sector's side. The sector beyond has the same portal, with the
/// same rank, on its opposite side.
struct Portal {
    SectorCell cell;
    std::uint8_t side;
    std::uint8_t rank;
    std::uint8_t region;
};

/// A square of the map with its routes worked out: which tiles hang together inside it (regions),
/// and the shortest way from every tile to every portal. It never changes once built.
class Sector {
public:
    static constexpr std::uint8_t kNoRegion = 0xFF;

    /// The walk from one portal to another in the same region.
    struct Link {
        Portal to;
        std::uint16_t cost;
    };

    explicit Sector(const SectorShape& shape);

    [[nodiscard]] const SectorShape& shape() const { return shape_; }
    [[nodiscard]] std::uint32_t region_count() const { return region_count_; }
    /// kNoRegion on a blocked tile.
    [[nodiscard]] std::uint8_t region(SectorCell cell) const { return regions_[cell]; }

    [[nodiscard]] std::span<const Portal> portals() const { return portals_; }
    [[nodiscard]] std::span<const Portal> portals_on(std::uint32_t side) const {
        return {portals_.data() + first_portal_[side], portals_.data() + first_portal_[side + 1]};
    }
    [[nodiscard]] std::uint32_t portal_index(std::uint32_t side, std::uint32_t rank) const {
        return first_portal_[side] + rank;
    }
    [[nodiscard]] std::span<const Link> links_from(std::uint32_t portal) const {
        return {links_.data() + first_link_[portal], links_.data() + first_link_[portal + 1]};
    }

    /// `cell` must be in the portal's region.
    [[nodiscard]] WalkCost cost_to(std::uint32_t portal, SectorCell cell) const {
        return ways_[portal * kSectorCells + cell] >> kStepBits;
    }
    /// Appends the tiles from `from`, which must be in the portal's region, to the portal.
    void walk_to(std::uint32_t portal, Tile from, std::vector<Tile>& walk) const;

private:
    static constexpr std::uint32_t kStepBits = 3;
    using StepMasks = std::array<std::uint8_t, kSectorCells>;

    void find_regions(const StepMasks& steps);
    void find_portals();
    void find_ways(const StepMasks& steps, std::uint32_t portal);
    void find_links();

    std::vector<Link> links_;
    std::array<std::uint8_t, kStraightSteps + 1> first_portal_{};
    std::uint8_t region_count_{};
    std::array<std::uint16_t, kMostPortals + 1> first_link_{};
    std::vector<Portal> portals_;
    /// For each portal and cell, the cost of walking there above the first step to take.
    std::vector<std::uint16_t> ways_;
    std::array<std::uint8_t, kSectorCells> regions_{};
    SectorShape shape_;
};

/// Builds each shape once: open ground repeats across a map, and most shapes across seats.
class SectorCache {
public:
    [[nodiscard]] std::shared_ptr<const Sector> get(const SectorShape& shape);

private:
    std::map<SectorShape, std::shared_ptr<const Sector>> sectors_;
};

} // namespace cohort::engine
