#pragma once

#include <cstdint>

namespace cohort::engine {

/// SplitMix64's finaliser: each bit of the input changes about half of the output.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58'476D'1CE4'E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D0'49BB'1331'11EBU;
    return bits ^ (bits >> 31);
}

/// A SplitMix64 generator. Give each draw a statement of its own: compilers evaluate the arguments
/// of a call in different orders.
class Random {
public:
    constexpr Random() = default;
    constexpr explicit Random(std::uint64_t seed) : state_{scramble(seed)} {}

    constexpr std::uint64_t next() { return scramble(state_ += 0x9E37'79B9'7F4A'7C15U); }

    /// From 0 to `bound` - 1.
    constexpr std::int32_t below(std::int32_t bound) {
        return static_cast<std::int32_t>((next() >> 32) * static_cast<std::uint32_t>(bound) >> 32);
    }
    /// Both ends included.
    constexpr std::int32_t between(std::int32_t least, std::int32_t most) {
        return least + below(most - least + 1);
    }
    constexpr bool chance(std::int32_t percent) { return below(100) < percent; }

    bool operator==(const Random&) const = default;

    static void fields(auto& self, auto& field) { field("state", self.state_); }

private:
    std::uint64_t state_ = 0;
};

} // namespace cohort::engine
