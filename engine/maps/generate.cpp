#include "engine/maps/generate.hpp"

#include "engine/core/assert.hpp"
#include "engine/maps/brushes.hpp"
#include "engine/maps/map_types.hpp"
#include "engine/rules/rules.hpp"

#include <algorithm>
#include <tuple>

namespace cohort::engine {
namespace {

/// A draft on which some seat cannot get its share is thrown away. The tolerance, in tiles, grows
/// with the drafts, so that even an unlucky seed comes to an end.
constexpr std::int32_t kFirstTolerance = 2;
constexpr std::int32_t kDraftsPerTolerance = 16;
constexpr std::int32_t kMostDrafts = 64;

TileRect footprint_at(const Start& start, const Rules& rules) {
    const std::int32_t size = rules[rules.start.building].size_tiles;
    return TileRect::square(start.tile - Tile{size / 2, size / 2}, size);
}

/// The starting building and the ground on which the first units stand.
TileRect yard_at(const Start& start, const Rules& rules) {
    constexpr std::int32_t kYardTiles = 2;
    return footprint_at(start, rules).grown(kYardTiles);
}

bool complete_draft(MapDraft& draft, MapType type, const Rules& rules, std::int32_t tolerance) {
    constexpr Fixed kTroddenRadius = Fixed::from_int(4);
    const SeatResources resources = shape_land(draft, type);
    for (const Start& start : draft.layout.starts) {
        yard_at(start, rules).each([&](Tile tile) { draft.plots[tile].kept_clear = true; });
        draft.each_in_patch(centre_of(footprint_at(start, rules)), kTroddenRadius, kOneTile,
                            [&](Tile tile) { draft.plots[tile].ground = ScenarioTile::Dirt; });
    }
    if (!place_patches(draft, resources.woods, tolerance) ||
        !place_patches(draft, resources.riches, tolerance)) {
        return false;
    }
    scatter_lone_trees(draft);
    return overgrow_pockets(draft);
}

/// The sturdiest one-tile wall that lets `passage` through, if the rules have any.
BuildingKindId sturdiest_wall(const Rules& rules, Passage passage) {
    BuildingKindId best;
    for (std::size_t index = 0; index < rules.buildings.size(); ++index) {
        const auto id = BuildingKindId::at(index);
        const BuildingKind& kind = rules[id];
        if (kind.wall && kind.size_tiles == 1 && kind.passage == passage &&
            (!best || kind.stats.hit_points > rules[best].stats.hit_points)) {
            best = id;
        }
    }
    return best;
}

/// The first units stand before the building, on the side that faces the camera.
void add_starting_units(Scenario& map, const Start& start, const Rules& rules) {
    const TileRect building = footprint_at(start, rules);
    std::vector<Tile> spots;
    yard_at(start, rules).each([&](Tile tile) {
        if (!building.contains(tile) && (tile.x - start.tile.x + tile.y - start.tile.y) % 2 == 0) {
            spots.push_back(tile);
        }
    });
    std::ranges::sort(spots, {}, [&](Tile tile) {
        return std::tuple{squared_tiles_between(tile, building.high), tile};
    });
    std::size_t placed = 0;
    for (const StartingUnits& units : rules.start.units) {
        for (std::int32_t i = 0; i < units.count; ++i) {
            map.units.push_back(
                {.seat = start.seat, .kind = units.kind, .at = spots[placed++ % spots.size()]});
        }
    }
}

void add_features(Scenario& map, MapDraft& draft, const Rules& rules) {
    const BuildingKindId wall = sturdiest_wall(rules, Passage::Nobody);
    const BuildingKindId gate = sturdiest_wall(rules, Passage::Team);
    const auto add_deposit = [&](DepositKindId kind, Tile tile) {
        map.deposits.push_back({kind, tile, rules[kind].amount});
    };
    const auto add_animal = [&](UnitKindId kind, Tile tile) {
        const auto facing = static_cast<std::uint8_t>(draft.random.below(kFacings));
        map.units.push_back({.seat = kNature, .kind = kind, .at = tile, .facing = facing});
    };
    const auto add_defence = [&](BuildingKindId kind, Tile tile) {
        if (kind) {
            map.buildings.push_back({draft.layout.nearest_start(tile).seat, kind, tile});
        }
    };
    draft.bounds().each([&](Tile tile) {
        const DraftPlot plot = draft.plots[tile];
        map.terrain.push_back(plot.feature == Feature::Tree ? ScenarioTile::Forest : plot.ground);
        switch (plot.feature) {
        case Feature::Berries:
            return add_deposit(rules.nature.forage, tile);
        case Feature::Gold:
            return add_deposit(rules.nature.gold, tile);
        case Feature::Stone:
            return add_deposit(rules.nature.stone, tile);
        case Feature::Herd:
            return add_animal(rules.nature.herd, tile);
        case Feature::Beast:
            return add_animal(rules.nature.beast, tile);
        case Feature::Wall:
            return add_defence(wall, tile);
        case Feature::Gate:
            return add_defence(gate, tile);
        case Feature::None:
        case Feature::Tree:
            return;
        }
    });
}

Scenario to_scenario(MapDraft& draft, const Rules& rules) {
    Scenario map;
    map.width = map.height = draft.layout.side;
    std::vector<Start> starts = draft.layout.starts;
    std::ranges::sort(starts, {}, &Start::seat);
    map.seats.resize(starts.size());
    for (const Start& start : starts) {
        map.buildings.push_back({start.seat, rules.start.building, footprint_at(start, rules).low});
        add_starting_units(map, start, rules);
    }
    add_features(map, draft, rules);
    return map;
}

} // namespace

Scenario generate_map(const MatchSetup& setup, const Rules& rules) {
    Random seeds{setup.seed};
    for (std::int32_t drafts = 0;; ++drafts) {
        COHORT_ASSERT(drafts < kMostDrafts);
        MapDraft draft{setup, seeds.next()};
        if (complete_draft(draft, setup.map, rules,
                           kFirstTolerance + drafts / kDraftsPerTolerance)) {
            return to_scenario(draft, rules);
        }
    }
}

} // namespace cohort::engine
