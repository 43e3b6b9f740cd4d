#include "engine/paths/sector.hpp"

#include <bit>

namespace cohort::engine {
namespace {

constexpr std::int32_t kLastCell = kSectorSide - 1;

constexpr auto kCellSteps = [] {
    std::array<std::int32_t, kSteps.size()> offsets{};
    for (std::size_t step = 0; step < kSteps.size(); ++step) {
        offsets[step] = kSteps[step].y * kSectorSide + kSteps[step].x;
    }
    return offsets;
}();

constexpr SectorCell cell_after(SectorCell cell, std::uint32_t step) {
    return static_cast<SectorCell>(cell + kCellSteps[step]);
}

constexpr SectorCell cell_on_side(std::uint32_t side, std::int32_t along) {
    const std::int32_t edge = side == kWestSide || side == kNorthSide ? 0 : kLastCell;
    return cell_of(side < kNorthSide ? Tile{edge, along} : Tile{along, edge});
}

/// Cells waiting to be visited, first in first out. No cell enters twice.
class CellQueue {
public:
    [[nodiscard]] bool empty() const { return head_ == tail_; }
    [[nodiscard]] std::uint32_t front_cost() const { return empty() ? ~0U : entries_[head_] >> 8U; }
    void push(SectorCell cell, WalkCost cost) { entries_[tail_++] = cost << 8U | cell; }
    SectorCell pop() { return static_cast<SectorCell>(entries_[head_++]); }

private:
    std::array<std::uint32_t, kSectorCells> entries_;
    std::size_t head_{};
    std::size_t tail_{};
};

} // namespace

SectorShape SectorShape::of(const OpenTiles& open, Tile sector) {
    const Tile corner = tile_in(sector, 0);
    // Bit 0 is the tile west of the sector, and bit 17 the one east of it.
    const auto wide_row = [&](std::int32_t y) -> std::uint64_t {
        return corner.y + y < open.height() ? open.row_from({corner.x - 1, corner.y + y}) : 0;
    };
    SectorShape shape;
    for (std::int32_t y = 0; y < kSectorSide; ++y) {
        const std::uint64_t row = wide_row(y);
        const std::uint64_t pairs = row & row >> 1U;
        shape.rows[y] = static_cast<std::uint16_t>(row >> 1U);
        shape.crossings[kWestSide] |= static_cast<std::uint16_t>((pairs & 1U) << y);
        shape.crossings[kEastSide] |= static_cast<std::uint16_t>((pairs >> kSectorSide & 1U) << y);
    }
    shape.crossings[kNorthSide] = shape.rows.front() & wide_row(-1) >> 1U;
    shape.crossings[kSouthSide] = shape.rows.back() & wide_row(kSectorSide) >> 1U;
    return shape;
}

Sector::Sector(const SectorShape& shape) : shape_{shape} {
    const auto row = [&](std::int32_t y) {
        return y < 0 || y > kLastCell ? 0U : std::uint32_t{shape.rows[y]} << 1U;
    };
    StepMasks steps{};
    for (std::int32_t y = 0; y < kSectorSide; ++y) {
        for (std::int32_t x = 0; x < kSectorSide; ++x) {
            steps[cell_of({x, y})] = static_cast<std::uint8_t>(
                allowed_steps(row(y - 1) >> x, row(y) >> x, row(y + 1) >> x));
        }
    }
    find_regions(steps);
    find_portals();
    ways_.assign(portals_.size() * kSectorCells, 0xFFFF);
    for (std::uint32_t portal = 0; portal < portals_.size(); ++portal) {
        find_ways(steps, portal);
    }
    find_links();
}

void Sector::find_regions(const StepMasks& steps) {
    regions_.fill(kNoRegion);
    for (std::size_t seed = 0; seed < kSectorCells; ++seed) {
        const bool open = (shape_.rows[seed / kSectorSide] >> (seed % kSectorSide) & 1U) != 0;
        if (!open || regions_[seed] != kNoRegion) {
            continue;
        }
        CellQueue queue;
        queue.push(static_cast<SectorCell>(seed), 0);
        regions_[seed] = region_count_;
        while (!queue.empty()) {
            const SectorCell cell = queue.pop();
            for (std::uint32_t step = 0; step < kStraightSteps; ++step) {
                const SectorCell next = cell_after(cell, step);
                if ((steps[cell] >> step & 1U) != 0 && regions_[next] == kNoRegion) {
                    regions_[next] = region_count_;
                    queue.push(next, 0);
                }
            }
        }
        ++region_count_;
    }
}

void Sector::find_portals() {
    for (std::uint8_t side = 0; side < kStraightSteps; ++side) {
        std::uint8_t rank = 0;
        for (std::uint32_t left = shape_.crossings[side]; left != 0;) {
            const std::int32_t first = std::countr_zero(left);
            const std::int32_t width = std::countr_one(left >> first);
            const SectorCell cell = cell_on_side(side, first + width / 2);
            portals_.push_back({cell, side, rank++, regions_[cell]});
            left &= ~0U << (first + width);
        }
        first_portal_[side + 1] = static_cast<std::uint8_t>(portals_.size());
    }
}

// Dijkstra's search. With only two step costs, a queue for each stays sorted without a heap.
void Sector::find_ways(const StepMasks& steps, std::uint32_t portal) {
    std::uint16_t* ways = &ways_[portal * kSectorCells];
    CellQueue straight;
    CellQueue diagonal;
    ways[portals_[portal].cell] = 0;
    straight.push(portals_[portal].cell, 0);
    while (!straight.empty() || !diagonal.empty()) {
        CellQueue& nearer = straight.front_cost() <= diagonal.front_cost() ? straight : diagonal;
        const WalkCost cost = nearer.front_cost();
        const SectorCell cell = nearer.pop();
        if (cost != WalkCost{ways[cell]} >> kStepBits) {
            continue;
        }
        for (std::uint32_t left = steps[cell]; left != 0; left &= left - 1) {
            const auto step = static_cast<std::uint32_t>(std::countr_zero(left));
            const SectorCell next = cell_after(cell, step);
            const WalkCost total = cost + (step < kStraightSteps ? kStraightCost : kDiagonalCost);
            if (total < WalkCost{ways[next]} >> kStepBits) {
                ways[next] = static_cast<std::uint16_t>(total << kStepBits | (step ^ 1U));
                (step < kStraightSteps ? straight : diagonal).push(next, total);
            }
        }
    }
}

void Sector::find_links() {
    for (std::uint32_t from = 0; from < portals_.size(); ++from) {
        for (std::uint32_t to = 0; to < portals_.size(); ++to) {
            if (to != from && portals_[to].region == portals_[from].region) {
                links_.push_back(
                    {portals_[to], static_cast<std::uint16_t>(cost_to(from, portals_[to].cell))});
            }
        }
        first_link_[from + 1] = static_cast<std::uint16_t>(links_.size());
    }
}

void Sector::walk_to(std::uint32_t portal, Tile from, std::vector<Tile>& walk) const {
    const std::uint16_t* ways = &ways_[portal * kSectorCells];
    const Tile sector = sector_of(from);
    SectorCell cell = cell_of(from);
    // The ways are seldom in the cache. Asking for all of them at once beats waiting for each row.
    constexpr std::size_t kWaysPerCacheLine = 32;
    for (std::size_t first = 0; first < kSectorCells; first += kWaysPerCacheLine) {
        __builtin_prefetch(ways + first);
    }
    walk.push_back(from);
    while (ways[cell] != 0) {
        cell = cell_after(cell, ways[cell] & ((1U << kStepBits) - 1));
        walk.push_back(tile_in(sector, cell));
    }
}

std::shared_ptr<const Sector> SectorCache::get(const SectorShape& shape) {
    std::shared_ptr<const Sector>& sector = sectors_[shape];
    if (!sector) {
        sector = std::make_shared<const Sector>(shape);
    }
    return sector;
}

} // namespace cohort::engine
