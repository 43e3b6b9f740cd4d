#include "engine/maps/map_types.hpp"

#include "engine/maps/brushes.hpp"

#include <algorithm>
#include <cstdlib>

namespace cohort::engine {
namespace {

constexpr ResourcePatch kHomeWood{Feature::Tree, 80, 15};
constexpr Track kFootpath{Fixed::from_int(2), 35};

/// The walk from the start to the patches that open maps set farther out.
struct Spread {
    std::int32_t game;
    std::int32_t second_mines;
};
constexpr Spread kOpenSpread{.game = 18, .second_mines = 23};
constexpr Spread kEnclosedSpread{.game = 13, .second_mines = 15};

/// Food for the opening, gold and stone at home for the middle game, and more to fight over.
std::vector<ResourcePatch> usual_riches(const Layout& layout, Spread spread) {
    const std::int32_t outpost = layout.outpost_distance();
    return {{Feature::Gold, 7, 12},
            {Feature::Berries, 6, 10},
            {Feature::Stone, 5, 14},
            {Feature::Gold, 4, spread.second_mines},
            {Feature::Herd, 4, spread.game},
            {Feature::Beast, 1, spread.game - 2},
            {Feature::Beast, 1, spread.game},
            {Feature::Gold, 4, outpost - 1},
            {Feature::Stone, 4, outpost - 4},
            {Feature::Gold, 4, outpost + 3},
            {Feature::Herd, 3, outpost},
            {Feature::Tree, 1, 6},
            {Feature::Tree, 1, 6},
            {Feature::Tree, 1, 7},
            {Feature::Tree, 1, 8},
            {Feature::Tree, 1, 9}};
}

/// Makes room for the far mines, on the way from each start to the middle.
void clear_outposts(MapDraft& draft, std::int32_t radius) {
    const Layout& layout = draft.layout;
    const Fixed from_middle = Fixed::from_int(layout.radius - layout.outpost_distance() + 2);
    for (const Start& start : layout.starts) {
        clear_glade(draft, layout.middle() + towards(start.bearing, from_middle), radius);
    }
}

SeatResources open_land_resources(const Layout& layout) {
    return {{kHomeWood, kHomeWood, kHomeWood}, usual_riches(layout, kOpenSpread)};
}

/// Open grassland with small woods and a few ponds: hard to wall, good for raids.
SeatResources shape_plains(MapDraft& draft) {
    scatter_dirt(draft, {.percent = 9, .wavelength = 24});
    lay_spokes(draft, kFootpath);
    scatter_lakes(draft, {.percent = 2, .wavelength = 30});
    weather(draft);
    scatter_forests(draft, {.percent = 11, .wavelength = 17});
    return open_land_resources(draft.layout);
}

/// Clearings in a deep forest, joined by tracks that a short wall can close.
SeatResources shape_forest(MapDraft& draft) {
    constexpr Track kRide{Fixed::from_int(3), 85};
    constexpr std::int32_t kGladeRadius = 11;
    const Layout& layout = draft.layout;
    scatter_dirt(draft, {.percent = 4, .wavelength = 18});
    lay_spokes(draft, kRide);
    lay_ring(draft, kRide);
    clear_glade(draft, layout.middle(), kGladeRadius);
    clear_outposts(draft, kGladeRadius);
    scatter_lakes(draft, {.percent = 2, .wavelength = 26});
    weather(draft);
    scatter_forests(draft, {.percent = 66, .wavelength = 14});
    return {{kHomeWood, kHomeWood}, usual_riches(layout, kEnclosedSpread)};
}

/// Rivers part the teams, and the fight is for the fords.
SeatResources shape_river(MapDraft& draft) {
    constexpr Track kFord{Fixed::from_int(3), 45};
    scatter_dirt(draft, {.percent = 4, .wavelength = 22});
    dig_rivers(draft);
    lay_spokes(draft, kFord);
    lay_ring(draft, kFord);
    weather(draft);
    scatter_forests(draft, {.percent = 15, .wavelength = 19});
    return open_land_resources(draft.layout);
}

/// Bare ground between ridges: narrow passes, and more stone to fortify them with.
SeatResources shape_highlands(MapDraft& draft) {
    constexpr Track kPass{Fixed::from_ratio(5, 2), 60};
    scatter_dirt(draft, {.percent = 20, .wavelength = 22});
    raise_ridges(draft);
    lay_spokes(draft, kPass);
    lay_ring(draft, kPass);
    scatter_lakes(draft, {.percent = 1, .wavelength = 22});
    weather(draft);
    scatter_forests(draft, {.percent = 11, .wavelength = 15});
    SeatResources resources = open_land_resources(draft.layout);
    resources.riches.push_back({Feature::Stone, 4, kOpenSpread.second_mines});
    return resources;
}

/// An eight-sided wall with a gate in each of its four straight sides, and a lane to each gate.
void build_stronghold(MapDraft& draft, Tile middle) {
    constexpr std::int32_t kWallRadius = 19;
    constexpr std::int32_t kCornerCut = 9;
    constexpr std::int32_t kGateHalfWidth = 1;
    constexpr std::int32_t kBermTiles = 2;
    draft.around(middle, kWallRadius + kBermTiles).each([&](Tile tile) {
        const std::int32_t across = std::abs(tile.x - middle.x);
        const std::int32_t down = std::abs(tile.y - middle.y);
        const std::int32_t outside =
            std::max({across, down, across + down - (kWallRadius - kCornerCut)}) - kWallRadius;
        const std::int32_t off_lane = std::min(across, down);
        DraftPlot& plot = draft.plots[tile];
        if (outside == 0) {
            plot.feature = off_lane <= kGateHalfWidth ? Feature::Gate : Feature::Wall;
        }
        if (off_lane <= kGateHalfWidth || (outside >= 0 && outside <= kBermTiles)) {
            plot.kept_clear = true;
        }
        if (off_lane <= kGateHalfWidth && draft.fray[tile] > -kHalfTile + kHalfTile * off_lane) {
            plot.ground = ScenarioTile::Dirt;
        }
    });
}

/// Walled towns round an open field, with forest behind them: a safe start and a late clash.
SeatResources shape_arena(MapDraft& draft) {
    constexpr ResourcePatch kWalledWood{Feature::Tree, 75, 16};
    constexpr Fixed kForestFray = Fixed::from_int(3);
    constexpr Fixed kForestGap = Fixed::from_int(23);
    const Layout& layout = draft.layout;
    scatter_dirt(draft, {.percent = 8, .wavelength = 20});
    for (const Start& start : layout.starts) {
        build_stronghold(draft, start.tile);
    }
    draft.bounds().each([&](Tile tile) {
        const Fixed fray = mul_floor(draft.fray[tile], kForestFray);
        if (!within(centre_of(tile), layout.middle(), Fixed::from_int(layout.radius) + fray) &&
            draft.home_distance[tile] > kForestGap + std::max(fray, Fixed{}) &&
            draft.plots[tile].vacant()) {
            draft.plots[tile].feature = Feature::Tree;
        }
    });
    return {{kWalledWood, kWalledWood}, usual_riches(layout, kEnclosedSpread)};
}

} // namespace

SeatResources shape_land(MapDraft& draft, MapType type) {
    switch (type) {
    case MapType::Forest:
        return shape_forest(draft);
    case MapType::River:
        return shape_river(draft);
    case MapType::Highlands:
        return shape_highlands(draft);
    case MapType::Arena:
        return shape_arena(draft);
    case MapType::Plains:
        break;
    }
    return shape_plains(draft);
}

} // namespace cohort::engine
