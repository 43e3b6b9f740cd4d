#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace cohort::baker {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kRadiansPerDegree = kPi / 180;

/// Steps by this angle spread points evenly round a circle, however many there are.
inline constexpr double kGoldenDegrees = 137.50776;

/// For building both halves of something symmetrical.
inline constexpr std::array kSides{-1.0, 1.0};

/// A point or direction, in tile edges with z up; or a colour in linear light.
struct Vec3 {
    double x = 0;
    double y = 0;
    double z = 0;
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator*(Vec3 a, Vec3 b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
constexpr Vec3 operator*(Vec3 a, double s) {
    return {a.x * s, a.y * s, a.z * s};
}
constexpr Vec3 operator-(Vec3 a) {
    return a * -1;
}
constexpr Vec3& operator+=(Vec3& a, Vec3 b) {
    return a = a + b;
}

constexpr Vec3 up(double z) {
    return {0, 0, z};
}
constexpr double dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vec3 a) {
    return std::sqrt(dot(a, a));
}
inline Vec3 unit(Vec3 a) {
    return a * (1 / (length(a) + 1e-12));
}

template <class T>
constexpr T mix(T from, T to, double share) {
    return from + (to - from) * share;
}
constexpr double saturate(double x) {
    return std::clamp(x, 0.0, 1.0);
}

/// Eases from 0 at `from` to 1 at `to`.
constexpr double smoothstep(double from, double to, double x) {
    const double t = saturate((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

inline double sin_degrees(double degrees) {
    return std::sin(degrees * kRadiansPerDegree);
}
inline double cos_degrees(double degrees) {
    return std::cos(degrees * kRadiansPerDegree);
}

/// A point on a level circle round the origin.
inline Vec3 around(double degrees, double radius, double z = 0) {
    return {cos_degrees(degrees) * radius, sin_degrees(degrees) * radius, z};
}

/// A box along the axes. It starts empty.
struct Bounds {
    Vec3 low{1e9, 1e9, 1e9};
    Vec3 high{-1e9, -1e9, -1e9};

    void include(Vec3 p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }
    void include(const Bounds& other) {
        include(other.low);
        include(other.high);
    }
    [[nodiscard]] Vec3 centre() const { return (low + high) * 0.5; }
    [[nodiscard]] Vec3 size() const { return high - low; }

    /// One of the eight corners.
    [[nodiscard]] Vec3 corner(unsigned index) const {
        return {(index & 1U) != 0 ? high.x : low.x, (index & 2U) != 0 ? high.y : low.y,
                (index & 4U) != 0 ? high.z : low.z};
    }
};

} // namespace cohort::baker
