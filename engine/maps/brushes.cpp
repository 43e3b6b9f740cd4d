#include "engine/maps/brushes.hpp"

#include <algorithm>
#include <vector>

namespace cohort::engine {
namespace {

constexpr Fixed kHomeland = Fixed::from_int(kHomelandRadius);
constexpr Fixed kLowestHeight = Fixed::from_int(-100);

/// Lowers `noise` on the approach to each homeland, so that patches taper off instead of being cut
/// along a circle.
void shun_homelands(const MapDraft& draft, Noise& noise) {
    constexpr std::int32_t kTaperTiles = 7;
    draft.bounds().each([&](Tile tile) {
        const Fixed outside = draft.home_distance[tile] - kHomeland;
        const Fixed dip = div_trunc(Fixed::from_int(kTaperTiles) - outside, kTaperTiles);
        if (outside.raw < 0) {
            noise[tile] = kLowestHeight;
        } else if (dip.raw > 0) {
            noise[tile] -= mul_floor(dip, dip);
        }
    });
}

void each_in_top(const Noise& noise, std::int32_t percent, auto&& visit) {
    const Fixed least = height_of_top(noise, percent);
    noise.bounds().each([&](Tile tile) {
        if (noise[tile] > least) {
            visit(tile);
        }
    });
}

std::int32_t count_around(const TileField<DraftPlot>& plots, Tile middle, ScenarioTile ground) {
    std::int32_t count = 0;
    TileRect::square(middle, 1).grown(1).each([&](Tile tile) {
        count += plots[nearest_tile(plots.bounds(), tile)].ground == ground ? 1 : 0;
    });
    return count;
}

/// A sideways drift for each tile along a line, mostly between -1 and 1.
class Meander {
public:
    Meander(MapDraft& draft, std::int32_t wavelength)
        : noise_{draft.noise(wavelength, 2)}, wavelength_{wavelength} {}

    /// Each `line` drifts in its own way.
    [[nodiscard]] Fixed at(std::int32_t line, std::int32_t along) const {
        const std::int32_t side = noise_.bounds().width();
        const std::int32_t there_and_back = along % (2 * side);
        return noise_[{std::min(there_and_back, 2 * side - 1 - there_and_back),
                       line * wavelength_ % side}];
    }

private:
    Noise noise_;
    std::int32_t wavelength_;
};

/// Paints tracks a tile at a time. They run straight near the starts and wind between them.
class TrackLayer {
public:
    TrackLayer(MapDraft& draft, Track track)
        : draft_{draft}, track_{track}, meander_{draft, kWavelength},
          wear_{draft.noise(kWearWavelength, 2)},
          least_wear_{height_of_top(wear_, track.worn_percent)} {}

    /// How far to the side a track `length` tiles long lies after `along` of them.
    [[nodiscard]] Fixed drift(Seat from, std::int32_t along, std::int32_t length) const {
        constexpr std::int32_t kMostDrift = 6;
        constexpr std::int32_t kTilesPerDrift = 4;
        const std::int32_t from_end =
            std::min({along, length - along, kMostDrift * kTilesPerDrift});
        return scale_trunc(meander_.at(from.number, along), from_end, kTilesPerDrift);
    }

    void stamp(Vec point) {
        constexpr std::int32_t kEdgeTiles = 8;
        point = nearest_point(draft_.bounds().grown(-kEdgeTiles), point);
        draft_.each_in_patch(point, track_.half_width, kHalfTile, [&](Tile tile) {
            DraftPlot& plot = draft_.plots[tile];
            plot.verge = true;
            if (!is_open(plot.ground)) {
                plot.ground =
                    plot.ground == ScenarioTile::Water ? ScenarioTile::Sand : ScenarioTile::Dirt;
            }
        });
        draft_.each_in_patch(point, kOneTile, kHalfTile, [&](Tile tile) {
            draft_.plots[tile].kept_clear = true;
            if (wear_[tile] >= least_wear_ && draft_.plots[tile].ground == ScenarioTile::Grass) {
                draft_.plots[tile].ground = ScenarioTile::Dirt;
            }
        });
    }

private:
    static constexpr std::int32_t kWavelength = 26;
    static constexpr std::int32_t kWearWavelength = 18;

    MapDraft& draft_;
    Track track_;
    Meander meander_;
    Noise wear_;
    Fixed least_wear_;
};

/// The bearings that part the teams; for a single team, a line through the map.
std::vector<Azimuth> borders_between_teams(const Layout& layout) {
    std::vector<Azimuth> borders;
    for (const Start& start : layout.starts) {
        if (start.first_of_team) {
            borders.push_back(start.bearing + kFullCircle - layout.spacing() / 2);
        }
    }
    if (layout.starts.size() == 1) {
        return {borders[0] + kFullCircle / 4, borders[0] + 3 * kFullCircle / 4};
    }
    if (borders.size() == 1) {
        const auto half_of_the_seats = static_cast<Azimuth>(layout.starts.size() / 2);
        borders.push_back(borders[0] + half_of_the_seats * layout.spacing());
    }
    return borders;
}

} // namespace

void scatter_dirt(MapDraft& draft, Scatter scatter) {
    each_in_top(draft.noise(scatter.wavelength, 3), scatter.percent,
                [&](Tile tile) { draft.plots[tile].ground = ScenarioTile::Dirt; });
}

void scatter_lakes(MapDraft& draft, Scatter scatter) {
    Noise depth = draft.noise(scatter.wavelength, 3);
    shun_homelands(draft, depth);
    each_in_top(depth, scatter.percent, [&](Tile tile) {
        if (!draft.plots[tile].verge) {
            draft.plots[tile].ground = ScenarioTile::Water;
        }
    });
}

void scatter_forests(MapDraft& draft, Scatter scatter) {
    Noise growth = draft.noise(scatter.wavelength, 3);
    shun_homelands(draft, growth);
    each_in_top(growth, scatter.percent, [&](Tile tile) {
        DraftPlot& plot = draft.plots[tile];
        if (plot.may_be_wooded() && plot.ground != ScenarioTile::Sand) {
            plot.feature = Feature::Tree;
        }
    });
}

void scatter_lone_trees(MapDraft& draft) {
    constexpr std::int32_t kTilesPerTry = 130;
    for (std::int32_t tries = draft.layout.side * draft.layout.side / kTilesPerTry; tries > 0;
         --tries) {
        const std::int32_t x = draft.random.between(1, draft.layout.side - 2);
        const Tile tile{x, draft.random.between(1, draft.layout.side - 2)};
        const bool crowded = draft.around(tile, 1).any(
            [&](Tile near) { return !draft.plots[near].may_be_wooded(); });
        if (!crowded && draft.home_distance[tile] > kHomeland &&
            draft.plots[tile].ground == ScenarioTile::Grass) {
            draft.plots[tile].feature = Feature::Tree;
        }
    }
}

// Ridges follow the lines where one noise crosses zero, and a second noise decides how thick.
void raise_ridges(MapDraft& draft) {
    constexpr std::int32_t kWavelength = 34;
    constexpr std::int32_t kPassWavelength = 20;
    constexpr std::int32_t kCliffPercent = 11;
    constexpr std::int32_t kSteepness = 4;
    const Noise land = draft.noise(kWavelength, 2);
    Noise rock = draft.noise(kPassWavelength, 1);
    draft.bounds().each([&](Tile tile) {
        rock[tile] = std::min(rock[tile], Fixed::from_ratio(1, 4)) - abs(land[tile]) * kSteepness;
    });
    shun_homelands(draft, rock);
    each_in_top(rock, kCliffPercent,
                [&](Tile tile) { draft.plots[tile].ground = ScenarioTile::Cliff; });
}

void dig_rivers(MapDraft& draft) {
    constexpr std::int32_t kWavelength = 30;
    constexpr Fixed kMostDrift = Fixed::from_int(9);
    constexpr std::int32_t kTilesPerDrift = 2;
    const Layout& layout = draft.layout;
    const Meander meander{draft, kWavelength};
    const std::vector<Azimuth> borders = borders_between_teams(layout);
    const Fixed half_width = borders.size() > 4 ? Fixed::from_ratio(5, 2) : Fixed::from_ratio(7, 2);
    for (std::int32_t arm = 0; arm < std::ssize(borders); ++arm) {
        for (std::int32_t along = 0; along < layout.side * 4 / 5; ++along) {
            const Vec straight = layout.middle() + towards(borders[arm], Fixed::from_int(along));
            // Between two homelands there is little room to wind.
            const Fixed room =
                draft.home_distance[nearest_tile(draft.bounds(), tile_of(straight))] - kHomeland;
            const Fixed swing =
                std::min({room, kMostDrift, Fixed::from_ratio(along, kTilesPerDrift)});
            const Fixed drift =
                mul_floor(std::clamp(meander.at(arm, along), -kOneTile, kOneTile), swing);
            draft.each_in_patch(straight + towards(borders[arm] + kFullCircle / 4, drift),
                                half_width, kOneTile,
                                [&](Tile tile) { draft.plots[tile].ground = ScenarioTile::Water; });
        }
    }
}

void lay_spokes(MapDraft& draft, Track track) {
    TrackLayer layer{draft, track};
    const Layout& layout = draft.layout;
    for (const Start& start : layout.starts) {
        for (std::int32_t along = 0; along <= layout.radius; ++along) {
            const Fixed drift = layer.drift(start.seat, along, layout.radius);
            layer.stamp(layout.middle() + towards(start.bearing, Fixed::from_int(along)) +
                        towards(start.bearing + kFullCircle / 4, drift));
        }
    }
}

void lay_ring(MapDraft& draft, Track track) {
    constexpr std::int32_t kStampsPerRadius = 7;
    TrackLayer layer{draft, track};
    const Layout& layout = draft.layout;
    const std::int32_t length = layout.radius * kStampsPerRadius * layout.spacing() / kFullCircle;
    for (const Start& start : layout.starts) {
        for (std::int32_t along = 0; along < length; ++along) {
            const Fixed radius =
                Fixed::from_int(layout.radius) + layer.drift(start.seat, along, length);
            layer.stamp(layout.middle() +
                        towards(start.bearing + layout.spacing() * along / length, radius));
        }
    }
}

void clear_glade(MapDraft& draft, Vec middle, std::int32_t radius) {
    draft.each_in_patch(middle, Fixed::from_int(radius), Fixed::from_int(2), [&](Tile tile) {
        if (draft.home_distance[tile] > kHomeland) {
            draft.plots[tile].verge = true;
        }
    });
}

void weather(MapDraft& draft) {
    constexpr std::int32_t kMajority = 5;
    const TileField<DraftPlot> rough = draft.plots;
    draft.bounds().each([&](Tile tile) {
        const ScenarioTile ground = rough[tile].ground;
        if (!is_open(ground) && count_around(rough, tile, ground) < kMajority) {
            draft.plots[tile].ground = ScenarioTile::Grass;
        }
    });
    draft.bounds().each([&](Tile tile) {
        const ScenarioTile ground = draft.plots[tile].ground;
        if (is_open(ground)) {
            return;
        }
        const bool shore = ground == ScenarioTile::Water;
        const Fixed width = shore ? Fixed::from_ratio(7, 4) : kOneTile;
        draft.each_in_patch(centre_of(tile), width, scale_trunc(kOneTile, 3, 4), [&](Tile near) {
            DraftPlot& plot = draft.plots[near];
            if (is_open(plot.ground) && plot.ground != ScenarioTile::Sand) {
                plot.ground = shore ? ScenarioTile::Sand : ScenarioTile::Dirt;
            }
        });
    });
}

bool overgrow_pockets(MapDraft& draft) {
    const TileField<WalkCost> costs = draft.walk_costs(draft.layout.starts[0].tile, kOutOfReach);
    bool nothing_lost = std::ranges::none_of(
        draft.layout.starts, [&](const Start& start) { return costs[start.tile] == kOutOfReach; });
    draft.bounds().each([&](Tile tile) {
        DraftPlot& plot = draft.plots[tile];
        if (costs[tile] == kOutOfReach && plot.walkable()) {
            nothing_lost = nothing_lost && plot.feature == Feature::None;
            plot.feature = Feature::Tree;
        }
    });
    return nothing_lost;
}

} // namespace cohort::engine
