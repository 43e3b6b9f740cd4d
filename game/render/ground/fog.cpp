#include "game/render/ground/fog.hpp"

#include "engine/view/known_map.hpp"
#include "game/render/drawing/canvas.hpp"
#include "game/render/drawing/noise.hpp"

namespace cohort::game {
namespace {

constexpr float kExploredLevel = 0.5f;
constexpr float kLevelsPerSecond = 2.5f;
constexpr Pixel kNoLight = 0xff000000;
constexpr int kFogCellPx = Canvas::kCanvasGrain;

float level_of(engine::Fog fog) {
    if (fog == engine::Fog::Visible) {
        return 1;
    }
    return fog == engine::Fog::Explored ? kExploredLevel : 0;
}

Pixel light_of(float level) {
    const auto weight = [](float share) { return static_cast<std::uint32_t>(share * kFullWeight); };
    return level >= kExploredLevel ? mixed(kDimLight, kFullLight, weight(ramp(0.52f, 0.9f, level)))
                                   : mixed(kNoLight, kDimLight, weight(ramp(0.08f, 0.48f, level)));
}

Plane<float> blurred_and_turned(const Plane<float>& from) {
    Plane<float> to{from.height(), from.width()};
    for (int y = 0; y < from.height(); ++y) {
        const float* row = from.row(y);
        for (int x = 0; x < from.width(); ++x) {
            to.at(y, x) =
                0.3f * (row[std::max(x - 1, 0)] + row[std::min(x + 1, from.width() - 1)]) +
                0.4f * row[x];
        }
    }
    return to;
}

/// `upper` and `lower` point at the lights of the cell's left corners, with the right ones next.
void shade_cell(Image& ground, int left, int top, const Pixel* upper, const Pixel* lower) {
    constexpr std::uint32_t kStep = kFullWeight / kFogCellPx;
    const bool even = upper[0] == upper[1] && upper[0] == lower[0] && upper[0] == lower[1];
    if (even && upper[0] == kFullLight) {
        return;
    }
    const FourPixels even_light = four_of(upper[0]);
    for (int y = 0; y < kFogCellPx; ++y) {
        Pixel* row = ground.row(top + y) + left;
        if (even) {
            for (int x = 0; x < kFogCellPx; x += kPixelsAtOnce) {
                store_pixels(row + x, lit(load_pixels(row + x), even_light));
            }
            continue;
        }
        const FourPixels from = four_of(mixed(upper[0], lower[0], y * kStep));
        const FourPixels to = four_of(mixed(upper[1], lower[1], y * kStep));
        for (int x = 0; x < kFogCellPx; x += kPixelsAtOnce) {
            const FourPixels weights = FourPixels{0, kStep, 2 * kStep, 3 * kStep} + x * kStep;
            const FourPixels light = scaled(from, kFullWeight - weights) + scaled(to, weights);
            store_pixels(row + x, lit(load_pixels(row + x), light));
        }
    }
}

} // namespace

void FogLight::follow(const engine::KnownMap& land, engine::TileRect tiles, float elapsed_seconds) {
    const float step = kLevelsPerSecond * elapsed_seconds;
    Plane<float> levels{tiles.width(), tiles.height()};
    tiles.each([&](engine::Tile tile) {
        float level = level_of(land.fog(
            {std::clamp(tile.x, 0, land.width() - 1), std::clamp(tile.y, 0, land.height() - 1)}));
        if (tiles_.contains(tile)) {
            const float before = levels_.at(tile.x - tiles_.low.x, tile.y - tiles_.low.y);
            level = std::clamp(level, before - step, before + step);
        }
        levels.at(tile.x - tiles.low.x, tile.y - tiles.low.y) = level;
    });
    if (levels != levels_) {
        levels_ = std::move(levels);
        soft_ = blurred_and_turned(blurred_and_turned(levels_));
    }
    tiles_ = tiles;
}

float FogLight::level_at(WorldPoint place) const {
    const float x = place.x - 0.5f - static_cast<float>(tiles_.low.x);
    const float y = place.y - 0.5f - static_cast<float>(tiles_.low.y);
    const int i = floor_of(x);
    const int j = floor_of(y);
    const auto along = [&](int row) {
        const float first = soft_.nearest(i, row);
        return first + (soft_.nearest(i + 1, row) - first) * (x - static_cast<float>(i));
    };
    const float upper = along(j);
    return upper + (along(j + 1) - upper) * (y - static_cast<float>(j));
}

Pixel FogLight::at(WorldPoint place) const {
    return light_of(level_at(place));
}

Pixel FogLight::at_least_dim(WorldPoint place) const {
    return light_of(std::max(level_at(place), kExploredLevel));
}

void FogLight::shade(Image& ground, const Camera& camera, Rows rows) const {
    const Point origin = camera.origin() + Point{0, static_cast<float>(rows.top)};
    Image lights{ground.width() / kFogCellPx + 1, (rows.bottom - rows.top) / kFogCellPx + 1};
    for (int j = 0; j < lights.height(); ++j) {
        for (int i = 0; i < lights.width(); ++i) {
            const Point offset = Point{static_cast<float>(i), static_cast<float>(j)} * kFogCellPx;
            lights.at(i, j) = at(unproject(origin + offset, camera.zoom()));
        }
    }
    for (int j = 0; j + 1 < lights.height(); ++j) {
        for (int i = 0; i + 1 < lights.width(); ++i) {
            shade_cell(ground, i * kFogCellPx, rows.top + j * kFogCellPx, &lights.at(i, j),
                       &lights.at(i, j + 1));
        }
    }
}

} // namespace cohort::game
