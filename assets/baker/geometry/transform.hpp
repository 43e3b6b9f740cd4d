#pragma once

#include "assets/baker/geometry/vector.hpp"

namespace cohort::baker {

/// Where a part's axes and origin lie. In `a * b`, b acts first.
struct Transform {
    Vec3 x{1, 0, 0};
    Vec3 y{0, 1, 0};
    Vec3 z{0, 0, 1};
    Vec3 origin;

    [[nodiscard]] Vec3 direction(Vec3 d) const { return x * d.x + y * d.y + z * d.z; }
    [[nodiscard]] Vec3 point(Vec3 p) const { return direction(p) + origin; }
    [[nodiscard]] Transform inverse() const;
};

[[nodiscard]] Transform operator*(const Transform& a, const Transform& b);

[[nodiscard]] Transform at(Vec3 origin);
[[nodiscard]] Transform stretch(Vec3 factors);
[[nodiscard]] Transform scale(double factor);

/// Tips +y upwards.
[[nodiscard]] Transform roll(double degrees);

/// Tips +x downwards, and so +z forwards.
[[nodiscard]] Transform pitch(double degrees);

/// Turns +x towards +y.
[[nodiscard]] Transform turn(double degrees);

/// Stands at `origin` with +z along `direction`.
[[nodiscard]] Transform aim(Vec3 origin, Vec3 direction);

/// Exchanges x and y, which mirrors a model left to right on the screen.
inline constexpr Transform kMirrored{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {}};

} // namespace cohort::baker
