#pragma once

#include "engine/paths/open_tiles.hpp"
#include "engine/paths/sector.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace cohort::engine {

/// Names a set of tiles that can all reach each other.
using Island = std::uint32_t;
inline constexpr Island kNoIsland = ~Island{};

/// The map as one seat may walk it. It never changes: a change makes a new layer, which shares
/// every row of sectors that the change left alone.
class PathLayer {
public:
    PathLayer(OpenTiles open, SectorCache& cache);
    /// `before` with `area`, which must be on the map, opened or blocked.
    PathLayer(const PathLayer& before, TileRect area, bool open, SectorCache& cache);

    [[nodiscard]] const OpenTiles& open() const { return open_; }
    [[nodiscard]] std::int32_t sector_columns() const { return sector_columns_; }
    [[nodiscard]] std::size_t sector_count() const { return sectors_.size(); }
    [[nodiscard]] const Sector& sector(Tile at) const {
        return *sectors_[at.y * sector_columns_ + at.x];
    }

    /// kNoIsland on a blocked tile and off the map.
    [[nodiscard]] Island island(Tile tile) const;

    /// The tile of `island` nearest to `area`, and of equals the nearest to `from`, which is on it.
    /// Adds the sectors looked at to `work`.
    [[nodiscard]] Tile nearest_on(Island island, TileRect area, Tile from,
                                  std::uint32_t& work) const;
    /// See PathGrid::nearest_open.
    [[nodiscard]] std::optional<Tile> nearest_open(Vec point) const;

private:
    struct Band;

    void rebuild_band(std::int32_t row, Columns columns, SectorCache& cache);
    void join_bands();
    [[nodiscard]] Island island_of(Tile sector, std::uint32_t region) const;

    OpenTiles open_;
    std::int32_t sector_columns_;
    std::vector<std::shared_ptr<const Band>> bands_;
    /// What the bands own, as one table for searches.
    std::vector<const Sector*> sectors_;
    /// The island of each band's patches, and where each band's begin.
    std::vector<Island> islands_;
    std::vector<std::uint32_t> first_patch_;
};

} // namespace cohort::engine
