#include "game/render/ground/ground_fields.hpp"

#include "game/render/drawing/noise.hpp"

namespace cohort::game {
namespace {

constexpr float kWanderTiles = 1.1f;
constexpr float kShoreWanderTiles = 0.7f;

/// From a tile's centre to the nearest waterline, up to `kShoreReachTiles`.
float shore_distance(const GroundPlan& plan, int x, int y) {
    const int wet = plan.nearest(x, y) & kWaterBit;
    int nearest = kShoreReachTiles * kShoreReachTiles;
    for (int dy = 1 - kShoreReachTiles; dy < kShoreReachTiles; ++dy) {
        for (int dx = 1 - kShoreReachTiles; dx < kShoreReachTiles; ++dx) {
            if ((plan.nearest(x + dx, y + dy) & kWaterBit) != wet) {
                nearest = std::min(nearest, dx * dx + dy * dy);
            }
        }
    }
    const float distance = std::sqrt(static_cast<float>(nearest)) - 0.5f;
    return wet != 0 ? distance : -distance;
}

} // namespace

engine::TileRect tiles_under(Rect pixels, float zoom) {
    const Point low = pixels.top_left();
    const Point high = pixels.bottom_right();
    return {
        {floor_of(unproject(low, zoom).x), floor_of(unproject({high.x, low.y}, zoom).y)},
        {floor_of(unproject(high, zoom).x) + 1, floor_of(unproject({low.x, high.y}, zoom).y) + 1}};
}

GroundFields::GroundFields(const GroundPlan& plan, engine::TileRect patch)
    : map_size_{static_cast<float>(plan.width()), static_cast<float>(plan.height())} {
    patch = patch.grown(kGroundReachTiles);
    corner_ = patch.low;
    const bool near_water = patch.grown(kShoreReachTiles).any([&](engine::Tile tile) {
        return (plan.nearest(tile.x, tile.y) & kWaterBit) != 0;
    });

    Plane<Cell> sharp{patch.width() + 2, patch.height() + 2};
    patch.grown(1).each([&](engine::Tile tile) {
        const auto has = [bits = plan.nearest(tile.x, tile.y)](int wanted) {
            return (bits & wanted) != 0 ? 1.0f : 0.0f;
        };
        sharp.at(tile.x - corner_.x + 1, tile.y - corner_.y + 1) = {
            Covers{has(kForestBit),
                   std::max({has(kWornBit) * 0.42f, has(kDirtBit) * 0.9f, has(kTroddenBit) * 1.3f}),
                   has(kSandBit), has(kRockBit) * 1.3f},
            near_water ? shore_distance(plan, tile.x, tile.y) : 0.5f - kShoreReachTiles};
    });

    // Blurred, to round off the steps. The shore less so: a lone tile of water must stay wet.
    cells_.reset(patch.width(), patch.height());
    for (int y = 0; y < cells_.height(); ++y) {
        for (int x = 0; x < cells_.width(); ++x) {
            Cell mean{};
            for (int i = 0; i < 9; ++i) {
                mean.covers += sharp.at(x + i % 3, y + i / 3).covers / 9;
                mean.shore_tiles += sharp.at(x + i % 3, y + i / 3).shore_tiles / 9;
            }
            const Cell& own = sharp.at(x + 1, y + 1);
            const float shore = mean.shore_tiles * 0.75f + own.shore_tiles * 0.25f;
            cells_.at(x,
                      y) = {mean.covers * 0.7f + own.covers * 0.3f,
                            own.shore_tiles > 0 ? std::max(shore, 0.22f) : std::min(shore, -0.22f)};
        }
    }
}

template <class Value>
Value GroundFields::between_cells(WorldPoint place, Value Cell::* member) const {
    const float x = place.x - 0.5f - static_cast<float>(corner_.x);
    const float y = place.y - 0.5f - static_cast<float>(corner_.y);
    const int i = std::clamp(static_cast<int>(x), 0, cells_.width() - 2);
    const int j = std::clamp(static_cast<int>(y), 0, cells_.height() - 2);
    const auto along = [&](int row) -> Value {
        const Value first = cells_.at(i, row).*member;
        return first + (cells_.at(i + 1, row).*member - first) * (x - static_cast<float>(i));
    };
    const Value upper = along(j);
    return upper + (along(j + 1) - upper) * (y - static_cast<float>(j));
}

GroundSample GroundFields::at(WorldPoint place) const {
    const Noise& noise = Noise::tables();
    const auto [x, y] = place;
    const float wander_x = noise.clouds(x * 0.9f, y * 0.9f) - 0.5f;
    const float wander_y = noise.clouds(x * 0.9f + 7, y * 0.9f + 3) - 0.5f;
    const auto wandered = [&](float tiles) {
        return WorldPoint{place.x + wander_x * tiles, place.y + wander_y * tiles};
    };
    const Covers covers = between_cells(wandered(kWanderTiles), &Cell::covers);
    const float shore = between_cells(wandered(kShoreWanderTiles), &Cell::shore_tiles);
    const float patchiness = noise.clouds(x * 0.47f + 5, y * 0.47f + 9);
    const float beach_tiles = 0.3f + 1.7f * noise.swell(x * 0.21f + 2, y * 0.21f);

    GroundSample sample;
    sample[kLushness] = ramp(0.28f, 0.68f, noise.clouds(x * 0.19f + 11, y * 0.19f));
    sample[kDryness] = 0.6f * ramp(0.5f, 0.75f, patchiness);
    sample[kSlope] =
        noise.swell(x * 0.31f, y * 0.31f) - noise.swell((x - 0.14f) * 0.31f, (y + 0.38f) * 0.31f);
    sample[kForestFloor] = covers[0];
    // Grass breaks through bare earth here and there.
    sample[kDirt] = covers[1] * (1.05f - 0.5f * ramp(0.52f, 0.78f, patchiness));
    sample[kDirtTone] = wander_x + 0.5f;
    sample[kSand] = std::max(covers[2], ramp(-beach_tiles - 0.6f, -beach_tiles + 0.5f, shore));
    sample[kRock] = covers[3];
    sample[kShoreTiles] = shore;
    sample[kInsideTiles] = std::min({x, y, map_size_.x - x, map_size_.y - y});
    return sample;
}

} // namespace cohort::game
