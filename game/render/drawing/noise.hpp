#pragma once

#include <algorithm>
#include <cstdint>

#include "game/platform/image.hpp"

namespace cohort::game {

/// Well-mixed bits that are always the same for the same three numbers.
[[nodiscard]] constexpr std::uint32_t scatter(int x, int y, std::uint32_t salt = 0) {
    std::uint32_t bits = static_cast<std::uint32_t>(x) * 0x9e3779b1U ^
                         static_cast<std::uint32_t>(y) * 0x85ebca77U ^ salt * 0xc2b2ae3dU;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return bits ^ bits >> 15;
}

/// The same, from 0 up to 1.
[[nodiscard]] constexpr float chance(int x, int y, std::uint32_t salt = 0) {
    return static_cast<float>(scatter(x, y, salt) >> 8) / (1 << 24);
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
[[nodiscard]] constexpr float ramp(float from, float to, float value) {
    const float t = std::clamp((value - from) / (to - from), 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}

/// Rounds down, without the library call that `std::floor` is on older processors.
[[nodiscard]] constexpr int floor_of(float value) {
    const int whole = static_cast<int>(value);
    return whole - (value < static_cast<float>(whole) ? 1 : 0);
}

/// Noise worked out once, since the ground needs millions of samples. Every table wraps around.
class Noise {
public:
    static constexpr int kWidthPx = 512;
    static constexpr int kHeightPx = 256;

    [[nodiscard]] static const Noise& tables();

    /// From 0 to 1, with features about 1 across and finer ones on top.
    [[nodiscard]] float clouds(float x, float y) const { return sample(clouds_, x, y); }
    /// The same without the fine features.
    [[nodiscard]] float swell(float x, float y) const { return sample(swell_, x, y); }

    /// Fine texture by screen pixel. From the lowest byte: blades, grain, clumps and relief.
    [[nodiscard]] const Pixel* detail(int x, int y) const {
        return detail_.row(y & (kHeightPx - 1)) + (x & (kWidthPx - 1));
    }
    /// Flat ripples by screen pixel, from 0 to 1. At least four values follow.
    [[nodiscard]] const float* ripples(int x, int y) const {
        return ripples_.row(y & (kHeightPx - 1)) + (x & (kWidthPx - 1));
    }

private:
    Noise();
    [[nodiscard]] static float sample(const Plane<float>& table, float x, float y);

    Plane<float> clouds_;
    Plane<float> swell_;
    Image detail_;
    Plane<float> ripples_;
};

} // namespace cohort::game
