#pragma once

#include "game/platform/blend.hpp"

/// Arithmetic on one value for each of four neighbouring pixels.
namespace cohort::game::lanes {

using Floats = float __attribute__((vector_size(16)));
using Whole = std::int32_t __attribute__((vector_size(16)));

[[nodiscard]] inline Floats all(float value) {
    return Floats{value, value, value, value};
}

[[nodiscard]] inline Floats load(const float* from) {
    Floats values;
    std::memcpy(&values, from, sizeof values);
    return values;
}

[[nodiscard]] inline Floats clamped(Floats values, float low, float high) {
#ifdef __SSE__
    // GCC does not find these two instructions by itself.
    return __builtin_ia32_minps(__builtin_ia32_maxps(values, all(low)), all(high));
#else
    values = values > low ? values : all(low);
    return values < high ? values : all(high);
#endif
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
[[nodiscard]] inline Floats ramp(float from, float to, Floats values) {
    const Floats t = clamped((values - from) * (1 / (to - from)), 0, 1);
    return t * t * (3 - 2 * t);
}

/// One byte of each pixel, from 0 to 1.
[[nodiscard]] inline Floats channel(FourPixels pixels, int shift) {
    return __builtin_convertvector(std::bit_cast<Whole>(pixels >> shift & 0xff), Floats) *
           (1.0f / 255);
}

/// Values from 0 to 1 as bytes.
[[nodiscard]] inline FourPixels bytes(Floats values) {
    return std::bit_cast<FourPixels>(__builtin_convertvector(clamped(values, 0, 1) * 255, Whole));
}

/// Four colours, with channels from 0 to 1.
struct Colours {
    Floats red, green, blue;

    [[nodiscard]] static Colours of(Pixel rgb) {
        const auto part = [&](int shift) {
            return all(static_cast<float>(rgb >> shift & 0xff) / 255);
        };
        return {part(16), part(8), part(0)};
    }
    [[nodiscard]] FourPixels pixels() const {
        return bytes(red) << 16 | bytes(green) << 8 | bytes(blue);
    }
    friend Colours operator*(const Colours& c, Floats k) {
        return {c.red * k, c.green * k, c.blue * k};
    }
};

[[nodiscard]] inline Colours mix(const Colours& a, const Colours& b, Floats t) {
    return {a.red + (b.red - a.red) * t, a.green + (b.green - a.green) * t,
            a.blue + (b.blue - a.blue) * t};
}

[[nodiscard]] inline Colours mix(Pixel a, Pixel b, Floats t) {
    return mix(Colours::of(a), Colours::of(b), t);
}

} // namespace cohort::game::lanes
