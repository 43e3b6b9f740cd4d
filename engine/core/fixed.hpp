#pragma once

#include <compare>
#include <cstdint>

namespace cohort::engine {

/// Integer division by a positive number, rounded towards plus infinity.
constexpr std::int64_t div_ceil(std::int64_t dividend, std::int64_t divisor) {
    return dividend / divisor + (dividend % divisor > 0 ? 1 : 0);
}

/// Integer division by a positive number, to the nearest; halves go away from zero.
constexpr std::int64_t div_round(std::int64_t dividend, std::int64_t divisor) {
    return (dividend + (dividend < 0 ? -divisor : divisor) / 2) / divisor;
}

/// The square root, rounded down.
[[nodiscard]] std::uint32_t isqrt(std::uint64_t square);

/// A number with 16 bits of fraction; as a length, in tiles. Whatever rounds says how in its name.
struct Fixed {
    static constexpr int kFractionBits = 16;
    static constexpr std::int32_t kOne = 1 << kFractionBits;

    std::int32_t raw = 0;

    static constexpr Fixed from_raw(std::int64_t bits) { return {static_cast<std::int32_t>(bits)}; }
    static constexpr Fixed from_int(std::int32_t whole) { return {whole * kOne}; }
    /// The nearest value to numerator / denominator.
    static constexpr Fixed from_ratio(std::int64_t numerator, std::int64_t denominator) {
        return from_raw(div_round(numerator * kOne, denominator));
    }

    [[nodiscard]] constexpr std::int32_t floor() const { return raw >> kFractionBits; }
    [[nodiscard]] constexpr std::int32_t ceil() const { return (raw + kOne - 1) >> kFractionBits; }
    [[nodiscard]] constexpr std::int32_t round() const { return (raw + kOne / 2) >> kFractionBits; }
    /// For drawing and reports, outside the simulation.
    template <class Real>
    [[nodiscard]] constexpr Real as() const {
        return static_cast<Real>(raw) / kOne;
    }

    friend constexpr auto operator<=>(Fixed, Fixed) = default;
    friend constexpr Fixed operator-(Fixed a) { return {-a.raw}; }
    friend constexpr Fixed operator+(Fixed a, Fixed b) { return {a.raw + b.raw}; }
    friend constexpr Fixed operator-(Fixed a, Fixed b) { return {a.raw - b.raw}; }
    friend constexpr Fixed operator*(Fixed a, std::int32_t times) { return {a.raw * times}; }
    friend constexpr Fixed operator*(std::int32_t times, Fixed a) { return a * times; }
    constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }

    static void fields(auto& self, auto& field) { field("raw", self.raw); }
};

inline constexpr Fixed kHalfTile{Fixed::kOne / 2};
inline constexpr Fixed kOneTile{Fixed::kOne};

constexpr Fixed abs(Fixed a) {
    return a.raw < 0 ? -a : a;
}

/// a * a with 32 bits of fraction: compare it with `length_squared`.
constexpr std::int64_t squared(Fixed a) {
    return std::int64_t{a.raw} * a.raw;
}

constexpr Fixed mul_floor(Fixed a, Fixed b) {
    return Fixed::from_raw((std::int64_t{a.raw} * b.raw) >> Fixed::kFractionBits);
}

/// Rounds towards zero, so that mirrored inputs give mirrored results.
constexpr Fixed mul_trunc(Fixed a, Fixed b) {
    return Fixed::from_raw(std::int64_t{a.raw} * b.raw / Fixed::kOne);
}

constexpr Fixed div_trunc(Fixed a, Fixed b) {
    return Fixed::from_raw(std::int64_t{a.raw} * Fixed::kOne / b.raw);
}

constexpr Fixed div_trunc(Fixed a, std::int32_t parts) {
    return {a.raw / parts};
}

/// a * numerator / denominator, widened, rounded towards zero.
constexpr Fixed scale_trunc(Fixed a, std::int64_t numerator, std::int64_t denominator) {
    return Fixed::from_raw(a.raw * numerator / denominator);
}

} // namespace cohort::engine
