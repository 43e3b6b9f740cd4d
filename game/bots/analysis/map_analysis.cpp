#include "game/bots/analysis/map_analysis.hpp"

#include <algorithm>
#include <array>

#include "engine/core/random.hpp"
#include "engine/view/view.hpp"

namespace cohort::game {

using engine::Fixed;
using engine::kFourWays;
using engine::Tile;
using engine::TileRect;
using engine::Vec;

namespace {

constexpr engine::Tick kMapAnalysisLifeTicks = 3 * engine::kTicksPerSecond;
constexpr std::int32_t kPatchTiles = 6;
/// Kept for fields round each place that takes in food.
constexpr std::int32_t kFarmlandTiles = 3;
constexpr Fixed kEndlessHaul = Fixed::from_int(2 * engine::kMaxMapSide);

/// Where walks are measured from: the building nearest to where the seat began, or else a unit.
TileRect find_hearth(const engine::View& view) {
    std::optional<TileRect> best;
    for (const engine::BuildingView& building : view.buildings) {
        if (building.owner == view.seat && !(*view.rules)[building.kind].wall &&
            (!best || distance_squared(building.area, view.me.home) <
                          distance_squared(*best, view.me.home))) {
            best = building.area;
        }
    }
    const auto unit = std::ranges::find(view.units, view.seat, &engine::UnitView::owner);
    const Vec spot = unit != view.units.end() ? unit->position : view.me.home;
    return best ? best->grown(1) : TileRect::square(tile_of(spot), 1);
}

std::vector<TileRect> find_drop_offs(const engine::View& view, engine::Resource resource) {
    std::vector<TileRect> areas;
    for (const engine::BuildingView& building : view.buildings) {
        if (building.owner == view.seat &&
            (*view.rules)[building.kind].drop_off.contains(resource)) {
            areas.push_back(building.area);
        }
    }
    return areas;
}

std::int64_t squared_haul_from(Tile tile, const std::vector<TileRect>& drop_offs) {
    std::int64_t least = squared(kEndlessHaul);
    for (const TileRect area : drop_offs) {
        least = std::min(least, distance_squared(area, centre_of(tile)));
    }
    return least;
}

/// Changes when more is explored, or a deposit is seen to come or go.
std::uint64_t version_of(const engine::KnownMap& land) {
    std::uint32_t unexplored = 0;
    for (const engine::Fog fog : land.fog_cells()) {
        unexplored += fog == engine::Fog::Unexplored ? 1 : 0;
    }
    return land.deposits_version() + unexplored;
}

} // namespace

void MapAnalysis::update(const engine::View& view) {
    view_ = &view;
    std::uint64_t buildings = 0;
    for (const engine::BuildingView& building : view.buildings) {
        buildings = engine::scramble(buildings + building.id.bits());
    }
    if (view.tick < stale_at_ && buildings == buildings_drawn_) {
        return;
    }
    stale_at_ = view.tick + kMapAnalysisLifeTicks;
    const std::uint64_t land = version_of(view.land);
    if (buildings == buildings_drawn_ && land == land_drawn_) {
        return;
    }
    buildings_drawn_ = buildings;
    land_drawn_ = land;
    draw_land();
    draw_buildings();
    measure_walks();
    std::erase_if(deposits_, [&](Tile tile) { return !walk_up_to(tile); });
}

void MapAnalysis::reserve(TileRect area) {
    paint(area, Cell::Building);
    land_drawn_.reset();
}

void MapAnalysis::paint(TileRect area, Cell cell) {
    area.clipped_to(bounds_).each([&](Tile tile) {
        Cell& painted = cells_[index_of(tile)];
        painted = cell != Cell::Farmland || painted == Cell::Open ? cell : painted;
    });
}

void MapAnalysis::draw_land() {
    const engine::KnownMap& land = view_->land;
    bounds_ = land.bounds();
    stride_ = land.width() + 2;
    cells_.assign(static_cast<std::size_t>(stride_) * (land.height() + 2), Cell::Barred);
    deposits_.clear();
    const engine::Fog* fog = land.fog_cells().data();
    bounds_.each([&](Tile tile) {
        Cell& drawn = cells_[index_of(tile)];
        if (*fog++ == engine::Fog::Unexplored) {
            drawn = Cell::Unknown;
        } else if (const engine::DepositKindId kind = land.deposit(tile)) {
            deposits_.push_back(tile);
            drawn = (*view_->rules)[kind].blocks ? Cell::Deposit : Cell::Passage;
        } else if (is_land(*land.ground(tile))) {
            drawn = Cell::Open;
        }
    });
}

void MapAnalysis::draw_buildings() {
    for (const engine::BuildingView& building : view_->buildings) {
        const engine::BuildingKind& kind = (*view_->rules)[building.kind];
        const bool ours = view_->is_ally(building.owner);
        const bool gate = ours && kind.passage == engine::Passage::Team;
        const Cell solid = gate ? Cell::Gate : Cell::Building;
        paint(building.area, kind.passage == engine::Passage::Everyone ? Cell::Passage : solid);
        if (gate || (ours && kind.drop_off.contains(engine::Resource::Food))) {
            paint(building.area.grown(kFarmlandTiles), Cell::Farmland);
        }
    }
}

void MapAnalysis::measure_walks() {
    walks_.assign(cells_.size(), kNoWay);
    past_gate_.assign(cells_.size(), 0);
    reached_.resize(cells_.size());
    // Through the members, every store would make the compiler load them all again.
    const Cell* const cells = cells_.data();
    std::int32_t* const walks = walks_.data();
    std::uint8_t* const past_gate = past_gate_.data();
    const std::ptrdiff_t stride = stride_;
    Tile* end = reached_.data();
    const auto reach = [&](Tile tile, std::ptrdiff_t index, std::int32_t steps, bool outside) {
        if (walks[index] == kNoWay && cells[index] >= Cell::Open) {
            walks[index] = steps;
            past_gate[index] = outside || cells[index] == Cell::Gate ? 1 : 0;
            *end++ = tile;
        }
    };
    find_hearth(*view_).clipped_to(bounds_).each(
        [&](Tile tile) { reach(tile, index_of(tile), 0, false); });
    for (const Tile* next = reached_.data(); next != end; ++next) {
        const Tile tile = *next;
        const std::ptrdiff_t index = (tile.y + 1) * stride + tile.x + 1;
        const std::int32_t steps = walks[index] + 1;
        for (const Tile way : kFourWays) {
            reach(tile + way, index + way.y * stride + way.x, steps, past_gate[index] != 0);
        }
    }
    reached_.resize(end - reached_.data());
}

std::optional<std::int32_t> MapAnalysis::walk(Tile tile) const {
    const std::int32_t steps = bounds_.contains(tile) ? walks_[index_of(tile)] : kNoWay;
    return steps != kNoWay ? std::optional{steps} : std::nullopt;
}

std::optional<std::int32_t> MapAnalysis::walk_up_to(Tile tile) const {
    std::int32_t least = kNoWay;
    for (const Tile way : kFourWays) {
        least = std::min(least, walks_[index_of(tile + way)]);
    }
    return least != kNoWay ? std::optional{least} : std::nullopt;
}

std::optional<Tile> MapAnalysis::waypoint(Tile goal, std::int32_t steps) const {
    if (reached_.empty()) {
        return std::nullopt;
    }
    const auto apart = [](Tile a, Tile b) {
        return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
    };
    Tile here = std::ranges::min(reached_, {}, [&](Tile tile) { return apart(tile, goal); });
    const std::int32_t wanted = std::max(steps < 0 ? *walk(here) + steps : steps, 0);
    while (*walk(here) > wanted) {
        // Of the ways back, the one that heads straightest for home is the one that units take.
        here = here + std::ranges::min(kFourWays, {}, [&](Tile way) {
                   return std::pair{walks_[index_of(here + way)], apart(here + way, reached_[0])};
               });
    }
    return here;
}

std::optional<Tile> MapAnalysis::frontier(Vec from, Vec around) const {
    constexpr std::int32_t kGlanceTiles = 3;
    constexpr std::int32_t kLeastUnknown = 10;
    std::optional<Tile> best;
    Fixed least{INT32_MAX};
    for (const Tile tile : reached_) {
        if (std::ranges::none_of(kFourWays, [&](Tile way) {
                return cells_[index_of(tile + way)] == Cell::Unknown;
            })) {
            continue;
        }
        const Fixed cost = distance(centre_of(tile), from) + distance(centre_of(tile), around) * 2;
        if (cost < least) {
            std::int32_t unknown = 0;
            TileRect::square(tile, 1).grown(kGlanceTiles).each([&](Tile near) {
                unknown += cell(near) == Cell::Unknown ? 1 : 0;
            });
            if (unknown >= kLeastUnknown) {
                best = tile;
                least = cost;
            }
        }
    }
    return best;
}

std::vector<DepositPatch> MapAnalysis::deposits(engine::Resource resource) const {
    const std::vector<TileRect> drop_offs = find_drop_offs(*view_, resource);
    std::vector<DepositPatch> patches;
    // Deposits are listed row by row, so a patch can only be the latest of its column of blocks.
    std::vector<std::size_t> latest(bounds_.width() / kPatchTiles + 1, SIZE_MAX);
    for (const Tile tile : deposits_) {
        const engine::DepositKindId kind = view_->land.deposit(tile);
        if (!kind || (*view_->rules)[kind].resource != resource) {
            continue;
        }
        std::size_t& place = latest[tile.x / kPatchTiles];
        if (place == SIZE_MAX || patches[place].tile.y / kPatchTiles != tile.y / kPatchTiles) {
            place = patches.size();
            patches.emplace_back();
        }
        DepositPatch& patch = patches[place];
        const std::int64_t square = squared_haul_from(tile, drop_offs);
        if (patch.faces == 0 || square < squared(patch.haul)) {
            const Fixed haul = Fixed::from_raw(engine::isqrt(static_cast<std::uint64_t>(square)));
            patch = {tile, kind, patch.faces, patch.amount, haul, *walk_up_to(tile)};
        }
        ++patch.faces;
        patch.amount += view_->land.amount(*view_->rules, tile);
    }
    std::ranges::sort(patches, {}, [](const DepositPatch& patch) {
        return std::tuple{patch.haul, patch.walk, patch.tile};
    });
    return patches;
}

/// True if the tiles round the area are blocked in one stretch at most, so that whoever could
/// cross it can go round.
bool MapAnalysis::leaves_a_way_round(TileRect area) const {
    Tile tile = area.low - Tile{1, 1};
    std::int32_t changes = 0;
    for (const Tile way : kFourWays) {
        for (std::int32_t step = 0; step <= area.width(); ++step, tile = tile + way) {
            changes += (cell(tile) >= Cell::Open) != (cell(tile + way) >= Cell::Open) ? 1 : 0;
        }
    }
    return changes <= 2;
}

bool MapAnalysis::suits(const engine::BuildingKind& kind, TileRect area) const {
    const bool field = kind.passage == engine::Passage::Everyone;
    const bool camp = !kind.drop_off.empty();
    if (!walk(area.low) || area.any([&](Tile tile) {
            return cell(tile) != Cell::Open && (cell(tile) != Cell::Farmland || !(field || camp));
        })) {
        return false;
    }
    if (field) {
        return true;
    }
    const auto near = [&](std::int32_t tiles, Cell sort) {
        return area.grown(tiles).any([&](Tile tile) { return cell(tile) == sort; });
    };
    return !near(1, Cell::Building) && !near(camp ? 1 : 2, Cell::Deposit) &&
           (camp || !near(2, Cell::Barred)) && leaves_a_way_round(area);
}

std::int32_t MapAnalysis::count_beside(TileRect area, engine::Resource resource) const {
    constexpr std::int32_t kBesideTiles = 3;
    std::int32_t count = 0;
    area.grown(kBesideTiles).each([&](Tile tile) {
        const engine::DepositKindId kind = view_->land.deposit(tile);
        count += kind && (*view_->rules)[kind].resource == resource ? 1 : 0;
    });
    return count;
}

std::optional<TileRect> MapAnalysis::find_site(const SiteQuery& query) const {
    constexpr Fixed kDetourPerDeposit = Fixed::from_ratio(1, 3);
    constexpr Fixed kDetourForWalls = Fixed::from_int(20);
    const engine::BuildingKind& kind = (*view_->rules)[query.kind];
    const auto is_outside = [&](Tile tile) {
        return bounds_.contains(tile) && past_gate_[index_of(tile)] != 0;
    };
    const bool within_walls = !query.beside && !is_outside(tile_of(query.near));
    const Tile middle = tile_of(query.near) - Tile{kind.size_tiles / 2, kind.size_tiles / 2};
    std::optional<TileRect> best;
    Fixed least{INT32_MAX};
    TileRect::square(middle, 1)
        .grown(query.within_tiles)
        .clipped_to(bounds_)
        .each([&](Tile corner) {
            const TileRect area = TileRect::square(corner, kind.size_tiles);
            if ((best && !query.beside && !within(centre_of(area), query.near, least)) ||
                !suits(kind, area)) {
                return;
            }
            const Fixed cost =
                distance(centre_of(area), query.near) +
                (within_walls && is_outside(corner) ? kDetourForWalls : Fixed{}) -
                kDetourPerDeposit * (query.beside ? count_beside(area, *query.beside) : 0);
            if (cost < least) {
                best = area;
                least = cost;
            }
        });
    return best;
}

std::optional<std::vector<Stretch>> MapAnalysis::find_wall(const WallQuery& query) const {
    const Tile middle = tile_of(query.around);
    const auto wall_tile_of = [&](Tile tile) {
        const Cell sort = cell(tile);
        if (sort == Cell::Gate || (sort != Cell::Unknown && sort < Cell::Open)) {
            return WallTile::Blocked;
        }
        const auto nearer = [&](std::int32_t tiles) {
            return within(centre_of(tile), centre_of(middle), Fixed::from_int(tiles));
        };
        if (!nearer(query.outer_tiles)) {
            return WallTile::Outside;
        }
        if (!walk(tile)) {
            return WallTile::Unbuildable;
        }
        if (nearer(query.inner_tiles)) {
            return WallTile::Inside;
        }
        return sort == Cell::Passage ? WallTile::Unbuildable : WallTile::Buildable;
    };
    const TileRect box = TileRect::square(middle, 1).grown(query.outer_tiles + 1);
    return shortest_barrier(box.clipped_to(bounds_), wall_tile_of, query.most_tiles);
}

} // namespace cohort::game
