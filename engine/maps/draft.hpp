#pragma once

#include "engine/core/tile_steps.hpp"
#include "engine/maps/noise.hpp"
#include "engine/maps/start_layout.hpp"
#include "engine/maps/tile_field.hpp"
#include "engine/rules/scenario.hpp"

#include <cstdint>

namespace cohort::engine {

/// What stands on a tile of a generated map.
enum class Feature : std::uint8_t { None, Tree, Berries, Gold, Stone, Herd, Beast, Wall, Gate };

/// One tile of a map that is being generated.
struct DraftPlot {
    ScenarioTile ground = ScenarioTile::Grass;
    Feature feature = Feature::None;
    /// Nothing more may be put here: it is a yard, a track's middle, or the room around a mine.
    bool kept_clear = false;
    /// Beside a track or in a glade: a mine may stand here, but no wood or lake.
    bool verge = false;

    [[nodiscard]] bool walkable() const {
        return is_open(ground) && (feature == Feature::None || feature == Feature::Herd ||
                                   feature == Feature::Beast || feature == Feature::Gate);
    }
    [[nodiscard]] bool vacant() const {
        return is_open(ground) && feature == Feature::None && !kept_clear;
    }
    [[nodiscard]] bool may_be_wooded() const { return vacant() && !verge; }
};

inline constexpr WalkCost kOutOfReach = ~WalkCost{};

/// A map that is being generated.
struct MapDraft {
    MapDraft(const MatchSetup& setup, std::uint64_t seed);

    Random random;
    Layout layout;
    TileField<DraftPlot> plots;
    /// As the crow flies, to the nearest start.
    TileField<Fixed> home_distance;
    /// Fine noise with which any edge can be frayed.
    Noise fray;

    [[nodiscard]] TileRect bounds() const { return plots.bounds(); }
    [[nodiscard]] Noise noise(std::int32_t wavelength, std::int32_t octaves) {
        return make_noise(layout.side, wavelength, octaves, random);
    }
    /// The tiles of the map that are at most `tiles` rows and columns from `middle`.
    [[nodiscard]] TileRect around(Tile middle, std::int32_t tiles) const {
        return TileRect::square(middle, 1).grown(tiles).clipped_to(bounds());
    }

    /// Calls `visit` for each tile within `radius` of `middle`, give or take a frayed `play`.
    void each_in_patch(Vec middle, Fixed radius, Fixed play, auto&& visit) const {
        around(tile_of(middle), (radius + play * 2).ceil()).each([&](Tile tile) {
            const Fixed reach = radius + mul_floor(fray[tile], play);
            if (reach.raw > 0 && within(centre_of(tile), middle, reach)) {
                visit(tile);
            }
        });
    }

    /// The cost of walking from `from` to each tile, or kOutOfReach where that exceeds `limit`.
    [[nodiscard]] TileField<WalkCost> walk_costs(Tile from, WalkCost limit) const;
};

} // namespace cohort::engine
