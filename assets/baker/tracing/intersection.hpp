#pragma once

#include "assets/baker/geometry/mesh.hpp"

namespace cohort::baker {

/// A ray with a direction of unit length.
struct Ray {
    Vec3 origin;
    Vec3 direction;

    [[nodiscard]] Vec3 point(double distance) const { return origin + direction * distance; }
};

/// The nearest surface found so far along a ray.
struct Hit {
    double distance = 0;
    const Shape* shape = nullptr;
    Vec3 local_normal;

    [[nodiscard]] Vec3 normal() const;
};

/// Replaces `hit` if the ray enters the shape nearer than it, and says whether it did.
bool intersect(const Shape& shape, const Ray& ray, Hit& hit);

} // namespace cohort::baker
