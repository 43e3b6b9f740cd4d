#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "game/platform/image.hpp"

namespace cohort::game {

/// Four pixels side by side. The compiler turns arithmetic on them into the machine's vector code.
using FourPixels = std::uint32_t __attribute__((vector_size(16)));
inline constexpr int kPixelsAtOnce = 4;

/// Weights run from 0 to this.
inline constexpr std::uint32_t kFullWeight = 256;
/// Blue and red; shifted by a byte, green and alpha. Each has room to be multiplied by a weight.
inline constexpr std::uint32_t kEvenChannels = 0x00ff00ff;

[[nodiscard]] inline FourPixels load_pixels(const Pixel* from) {
    FourPixels pixels;
    std::memcpy(&pixels, from, sizeof pixels);
    return pixels;
}

inline void store_pixels(Pixel* to, FourPixels pixels) {
    std::memcpy(to, &pixels, sizeof pixels);
}

[[nodiscard]] inline FourPixels four_of(std::uint32_t value) {
    return FourPixels{value, value, value, value};
}

/// Turns a byte, in which 255 is all, into a weight.
template <class P>
[[nodiscard]] inline P weight_of(P byte) {
    return byte + (byte >> 7);
}

/// Every channel times a weight.
[[nodiscard]] constexpr Pixel scaled(Pixel pixel, std::uint32_t weight) {
    return ((pixel & kEvenChannels) * weight >> 8 & kEvenChannels) |
           ((pixel >> 8 & kEvenChannels) * weight & ~kEvenChannels);
}

[[nodiscard]] inline FourPixels scaled(FourPixels pixels, FourPixels weights) {
    using Halves = std::uint16_t __attribute__((vector_size(16)));
    const auto both = std::bit_cast<Halves>(weights | weights << 16);
    const auto channels = std::bit_cast<Halves>(pixels);
    return std::bit_cast<FourPixels>((channels & 0xff) * both >> 8 |
                                     ((channels >> 8) * both & 0xff00));
}

/// From `a` at weight 0 to `b` at full weight.
[[nodiscard]] constexpr Pixel mixed(Pixel a, Pixel b, std::uint32_t weight) {
    const std::uint32_t rest = kFullWeight - weight;
    return (((a & kEvenChannels) * rest + (b & kEvenChannels) * weight) >> 8 & kEvenChannels) |
           (((a >> 8 & kEvenChannels) * rest + (b >> 8 & kEvenChannels) * weight) & ~kEvenChannels);
}

/// Channel by channel, with 255 as one.
[[nodiscard]] constexpr Pixel multiplied(Pixel a, Pixel b) {
    Pixel product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        product |= ((a >> shift & 0xff) * ((b >> shift & 0xff) + 1) >> 8) << shift;
    }
    return product;
}

[[nodiscard]] inline FourPixels multiplied(FourPixels a, FourPixels b) {
    using Halves = std::uint16_t __attribute__((vector_size(16)));
    const auto x = std::bit_cast<Halves>(a);
    const auto y = std::bit_cast<Halves>(b);
    return std::bit_cast<FourPixels>((x & 0xff) * ((y & 0xff) + 1) >> 8 |
                                     ((x >> 8) * ((y >> 8) + 1) & 0xff00));
}

/// Channel by channel, stopping at 255.
[[nodiscard]] inline FourPixels added(FourPixels a, FourPixels b) {
    using Bytes = std::uint8_t __attribute__((vector_size(16)));
    const auto x = std::bit_cast<Bytes>(a);
    const auto y = std::bit_cast<Bytes>(b);
    const Bytes room = ~x;
    return std::bit_cast<FourPixels>(x + (y < room ? y : room));
}

/// Lays a colour with straight alpha over a run of pixels.
inline void blend_run(Pixel* to, int count, Pixel colour) {
    const std::uint32_t weight = weight_of(colour >> 24);
    const Pixel paint = scaled(colour, weight);
    int x = 0;
    for (; x + kPixelsAtOnce <= count; x += kPixelsAtOnce) {
        store_pixels(to + x, scaled(load_pixels(to + x), four_of(kFullWeight - weight)) + paint);
    }
    for (; x < count; ++x) {
        to[x] = scaled(to[x], kFullWeight - weight) + paint;
    }
}

} // namespace cohort::game
