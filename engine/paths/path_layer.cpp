#include "engine/paths/path_layer.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace cohort::engine {
namespace {

constexpr std::int32_t sectors_to_cover(std::int32_t tiles) {
    return (tiles + kSectorSide - 1) / kSectorSide;
}

/// Union-find in which a parent is never above its child, so that one pass numbers the sets.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    void join(std::uint32_t a, std::uint32_t b) {
        a = root(a);
        b = root(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

    struct Numbering {
        std::vector<std::uint32_t> set_of;
        std::uint32_t count;
    };
    [[nodiscard]] Numbering number() && {
        std::uint32_t count = 0;
        for (std::uint32_t member = 0; member < parents_.size(); ++member) {
            parents_[member] = parents_[member] == member ? count++ : parents_[parents_[member]];
        }
        return {std::move(parents_), count};
    }

private:
    std::uint32_t root(std::uint32_t member) {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }

    std::vector<std::uint32_t> parents_;
};

/// Calls `visit` for each cell of a `columns` by `rows` grid that is exactly `ring` cells outside
/// `core`; for ring 0, those of the core.
template <typename Visit>
void visit_ring(TileRect core, std::int32_t ring, std::int32_t columns, std::int32_t rows,
                Visit visit) {
    const std::int32_t left = core.low.x - ring;
    const std::int32_t right = core.high.x - 1 + ring;
    const std::int32_t top = core.low.y - ring;
    const std::int32_t bottom = core.high.y - 1 + ring;
    for (std::int32_t y = std::max(top, 0); y <= std::min(bottom, rows - 1); ++y) {
        const std::int32_t stride = ring == 0 || y == top || y == bottom ? 1 : right - left;
        for (std::int32_t x = left; x <= right; x += stride) {
            if (x >= 0 && x < columns) {
                visit(Tile{x, y});
            }
        }
    }
}

/// The sectors under `area`, or the nearest ones if it is off the map.
TileRect sectors_under(TileRect area, TileRect map) {
    return {sector_of(nearest_tile(map, area.low)),
            sector_of(nearest_tile(map, area.high - Tile{1, 1})) + Tile{1, 1}};
}

} // namespace

/// A row of sectors. Regions that meet within it form patches, so that finding the islands after a
/// change need only join patches across the bands.
struct PathLayer::Band {
    std::vector<std::shared_ptr<const Sector>> sectors;
    std::vector<std::uint32_t> first_region;
    std::vector<std::uint32_t> patch_of_region;
    std::uint32_t patch_count{};
    /// The patch behind each portal on the upper and the lower edge, from the left.
    std::vector<std::uint32_t> upper_patches;
    std::vector<std::uint32_t> lower_patches;

    void find_patches();
};

void PathLayer::Band::find_patches() {
    first_region.push_back(0);
    for (const auto& sector : sectors) {
        first_region.push_back(first_region.back() + sector->region_count());
    }
    DisjointSets regions{first_region.back()};
    for (std::size_t x = 1; x < sectors.size(); ++x) {
        const std::span<const Portal> beyond = sectors[x - 1]->portals_on(kEastSide);
        for (const Portal& portal : sectors[x]->portals_on(kWestSide)) {
            regions.join(first_region[x] + portal.region,
                         first_region[x - 1] + beyond[portal.rank].region);
        }
    }
    auto [set_of, count] = std::move(regions).number();
    patch_of_region = std::move(set_of);
    patch_count = count;
    for (std::size_t x = 0; x < sectors.size(); ++x) {
        for (const Portal& portal : sectors[x]->portals_on(kNorthSide)) {
            upper_patches.push_back(patch_of_region[first_region[x] + portal.region]);
        }
        for (const Portal& portal : sectors[x]->portals_on(kSouthSide)) {
            lower_patches.push_back(patch_of_region[first_region[x] + portal.region]);
        }
    }
}

PathLayer::PathLayer(OpenTiles open, SectorCache& cache)
    : open_{std::move(open)}, sector_columns_{sectors_to_cover(open_.width())},
      bands_(sectors_to_cover(open_.height())), sectors_(bands_.size() * sector_columns_) {
    for (std::int32_t row = 0; std::cmp_less(row, bands_.size()); ++row) {
        rebuild_band(row, {0, sector_columns_ - 1}, cache);
    }
    join_bands();
}

PathLayer::PathLayer(const PathLayer& before, TileRect area, bool open, SectorCache& cache)
    : open_{before.open_}, sector_columns_{before.sector_columns_}, bands_{before.bands_},
      sectors_{before.sectors_} {
    area.each([&](Tile tile) { open_.set(tile, open); });
    // A tile on a sector's edge also decides where the neighbour can be left.
    const TileRect touched = sectors_under(area.grown(1), open_.bounds());
    for (std::int32_t row = touched.low.y; row < touched.high.y; ++row) {
        rebuild_band(row, {touched.low.x, touched.high.x - 1}, cache);
    }
    join_bands();
}

void PathLayer::rebuild_band(std::int32_t row, Columns columns, SectorCache& cache) {
    auto band = std::make_shared<Band>();
    if (bands_[row]) {
        band->sectors = bands_[row]->sectors;
    }
    band->sectors.resize(sector_columns_);
    for (std::int32_t x = columns.first; x <= columns.last; ++x) {
        const SectorShape shape = SectorShape::of(open_, {x, row});
        std::shared_ptr<const Sector>& sector = band->sectors[x];
        if (!sector || sector->shape() != shape) {
            sector = cache.get(shape);
            sectors_[row * sector_columns_ + x] = sector.get();
        }
    }
    band->find_patches();
    bands_[row] = std::move(band);
}

void PathLayer::join_bands() {
    first_patch_.reserve(bands_.size() + 1);
    first_patch_.push_back(0);
    for (const auto& band : bands_) {
        first_patch_.push_back(first_patch_.back() + band->patch_count);
    }
    DisjointSets patches{first_patch_.back()};
    for (std::size_t row = 1; row < bands_.size(); ++row) {
        const std::vector<std::uint32_t>& above = bands_[row - 1]->lower_patches;
        const std::vector<std::uint32_t>& below = bands_[row]->upper_patches;
        for (std::size_t i = 0; i < above.size(); ++i) {
            if (i == 0 || above[i] != above[i - 1] || below[i] != below[i - 1]) {
                patches.join(first_patch_[row - 1] + above[i], first_patch_[row] + below[i]);
            }
        }
    }
    islands_ = std::move(patches).number().set_of;
}

Island PathLayer::island_of(Tile sector, std::uint32_t region) const {
    const Band& band = *bands_[sector.y];
    return islands_[first_patch_[sector.y] +
                    band.patch_of_region[band.first_region[sector.x] + region]];
}

Island PathLayer::island(Tile tile) const {
    if (!open_.has(tile)) {
        return kNoIsland;
    }
    return island_of(sector_of(tile), sector(sector_of(tile)).region(cell_of(tile)));
}

Tile PathLayer::nearest_on(Island island, TileRect area, Tile from, std::uint32_t& work) const {
    const auto rank = [&](Tile tile) {
        return std::pair{squared_tiles_between(tile, nearest_tile(area, tile)),
                         squared_tiles_between(tile, from)};
    };
    Tile best = from;
    auto best_rank = rank(from);
    const auto search_region = [&](Tile at, std::uint32_t region) {
        constexpr std::uint32_t kRegionWork = 8;
        work += kRegionWork;
        for (std::size_t cell = 0; cell < kSectorCells; ++cell) {
            const Tile tile = tile_in(at, static_cast<SectorCell>(cell));
            if (sector(at).region(cell_of(tile)) == region && rank(tile) < best_rank) {
                best = tile;
                best_rank = rank(tile);
            }
        }
    };
    const auto search_sector = [&](Tile at) {
        if (rank(nearest_tile(tiles_of(at), area.low)).first > best_rank.first) {
            return;
        }
        ++work;
        for (std::uint32_t region = 0; region < sector(at).region_count(); ++region) {
            if (island_of(at, region) == island) {
                search_region(at, region);
            }
        }
    };

    const TileRect core = sectors_under(area, open_.bounds());
    const auto rows = static_cast<std::int32_t>(bands_.size());
    for (std::int32_t ring = 0; ring < std::max(sector_columns_, rows); ++ring) {
        const std::int64_t least = std::max((ring - 1) * kSectorSide + 1, 0);
        if (least * least > best_rank.first) {
            break;
        }
        visit_ring(core, ring, sector_columns_, rows, search_sector);
    }
    return best;
}

std::optional<Tile> PathLayer::nearest_open(Vec point) const {
    if (islands_.empty()) {
        return std::nullopt;
    }
    const Tile middle = nearest_tile(open_.bounds(), tile_of(point));
    if (open_.has(middle)) {
        return middle;
    }
    if (middle != tile_of(point)) {
        point = centre_of(middle);
    }
    std::optional<Tile> best;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    const auto consider = [&](Tile tile) {
        if (!open_.has(tile)) {
            return;
        }
        if (const std::int64_t gap = distance_squared(centre_of(tile), point); gap < least) {
            least = gap;
            best = tile;
        }
    };
    for (std::int32_t ring = 1; ring < std::max(open_.width(), open_.height()); ++ring) {
        if (squared(Fixed::from_int(ring) - kHalfTile) >= least) {
            break;
        }
        visit_ring(TileRect::square(middle, 1), ring, open_.width(), open_.height(), consider);
    }
    return best;
}

} // namespace cohort::engine
