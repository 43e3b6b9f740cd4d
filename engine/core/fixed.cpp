#include "engine/core/fixed.hpp"

#include <array>
#include <bit>

namespace cohort::engine {
namespace {

constexpr int kSeedBits = 10;

/// For each leading group of bits, a root that is not too small, with four bits of fraction.
constexpr auto kRootSeeds = [] {
    std::array<std::uint16_t, 1U << kSeedBits> seeds{};
    std::uint32_t root = 0;
    for (std::uint32_t lead = 0; lead < seeds.size(); ++lead) {
        while (root * root < (lead + 1) << 8) {
            ++root;
        }
        seeds[lead] = static_cast<std::uint16_t>(root);
    }
    return seeds;
}();

} // namespace

std::uint32_t isqrt(std::uint64_t square) {
    if (square == 0) {
        return 0;
    }
    const int bits = static_cast<int>(std::bit_width(square));
    const int half_shift = bits > kSeedBits ? (bits - kSeedBits + 1) / 2 : 0;
    std::uint64_t root =
        (std::uint64_t{kRootSeeds[square >> (2 * half_shift)]} << half_shift >> 4) + 1;
    // Newton's method stays at or above the root, and each round makes twice as many bits right.
    root = (root + square / root) / 2;
    if (bits > 32) {
        root = (root + square / root) / 2;
    }
    while (root > UINT32_MAX || root * root > square) {
        --root;
    }
    return static_cast<std::uint32_t>(root);
}

} // namespace cohort::engine
