#include "game/render/drawing/noise.hpp"

#include "game/platform/blend.hpp"

namespace cohort::game {
namespace {

constexpr int kTableSide = 256;
constexpr float kTexelsPerFeature = 16;

/// Value noise that repeats after `columns` and `rows`, which are powers of two.
float value_noise(float x, float y, int columns, int rows, std::uint32_t salt) {
    const int i = floor_of(x);
    const int j = floor_of(y);
    const auto corner = [&](int di, int dj) {
        return chance((i + di) & (columns - 1), (j + dj) & (rows - 1), salt);
    };
    const float u = ramp(0, 1, x - static_cast<float>(i));
    const float v = ramp(0, 1, y - static_cast<float>(j));
    const float upper = corner(0, 0) + (corner(1, 0) - corner(0, 0)) * u;
    return upper + (corner(0, 1) + (corner(1, 1) - corner(0, 1)) * u - upper) * v;
}

/// Octaves of noise over the unit square, the first with this many features across and down.
float octaves(float x, float y, int columns, int rows, int count, std::uint32_t salt) {
    float sum = 0;
    float total = 0;
    float weight = 1;
    for (int octave = 0; octave < count; ++octave) {
        // Shifted, so that the octaves' grids do not line up.
        const float shift = 0.37f * static_cast<float>(octave);
        sum += weight * value_noise(x * columns + shift, y * rows + shift, columns, rows, salt++);
        total += weight;
        weight /= 2;
        columns *= 2;
        rows *= 2;
    }
    return sum / total;
}

Pixel byte_of(float value) {
    return static_cast<Pixel>(std::clamp(value, 0.0f, 1.0f) * 255);
}

} // namespace

const Noise& Noise::tables() {
    static const Noise noise;
    return noise;
}

Noise::Noise()
    : clouds_{kTableSide, kTableSide}, swell_{kTableSide, kTableSide}, detail_{kWidthPx, kHeightPx},
      ripples_{kWidthPx + kPixelsAtOnce, kHeightPx} {
    constexpr int kFeatures = kTableSide / kTexelsPerFeature;
    for (int y = 0; y < kTableSide; ++y) {
        for (int x = 0; x < kTableSide; ++x) {
            const float u = static_cast<float>(x) / kTableSide;
            const float v = static_cast<float>(y) / kTableSide;
            clouds_.at(x, y) = octaves(u, v, kFeatures, kFeatures, 4, 10);
            swell_.at(x, y) = octaves(u, v, kFeatures, kFeatures, 2, 20);
        }
    }

    Plane<float> clumps{kWidthPx, kHeightPx};
    for (int y = 0; y < kHeightPx; ++y) {
        for (int x = 0; x < ripples_.width(); ++x) {
            const float u = static_cast<float>(x % kWidthPx) / kWidthPx;
            const float v = static_cast<float>(y) / kHeightPx;
            clumps.at(x % kWidthPx, y) = octaves(u + v, v - u, 32, 32, 4, 30);
            ripples_.at(x, y) = octaves(u, v, 16, 64, 2, 40);
        }
    }
    for (int y = 0; y < kHeightPx; ++y) {
        for (int x = 0; x < kWidthPx; ++x) {
            const float blades =
                value_noise(static_cast<float>(x) + static_cast<float>(y) / 4,
                            static_cast<float>(y) / 2, kWidthPx, kHeightPx / 2, 50);
            const float relief =
                clumps.at(x, y) - clumps.at((x + kWidthPx - 1) % kWidthPx, (y + 1) % kHeightPx);
            detail_.at(x, y) = byte_of(blades) | byte_of(chance(x, y)) << 8 |
                               byte_of(clumps.at(x, y)) << 16 | byte_of(relief + 0.5f) << 24;
        }
    }
}

float Noise::sample(const Plane<float>& table, float x, float y) {
    // Turned, so that the table's rows follow neither the tiles nor the screen.
    const float u = (x * 0.92f + y * 0.39f) * kTexelsPerFeature;
    const float v = (y * 0.92f - x * 0.39f) * kTexelsPerFeature;
    const int i = floor_of(u);
    const int j = floor_of(v);
    const auto along = [&](int row) {
        const float* values = table.row(row & (kTableSide - 1));
        const float first = values[i & (kTableSide - 1)];
        return first + (values[(i + 1) & (kTableSide - 1)] - first) * (u - static_cast<float>(i));
    };
    const float upper = along(j);
    return upper + (along(j + 1) - upper) * (v - static_cast<float>(j));
}

} // namespace cohort::game
