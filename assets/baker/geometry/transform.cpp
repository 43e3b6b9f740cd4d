#include "assets/baker/geometry/transform.hpp"

namespace cohort::baker {

Transform Transform::inverse() const {
    const Vec3 a = cross(y, z);
    const Vec3 b = cross(z, x);
    const Vec3 c = cross(x, y);
    const double factor = 1 / dot(x, a);
    Transform result{Vec3{a.x, b.x, c.x} * factor, Vec3{a.y, b.y, c.y} * factor,
                     Vec3{a.z, b.z, c.z} * factor};
    result.origin = -result.direction(origin);
    return result;
}

Transform operator*(const Transform& a, const Transform& b) {
    return {a.direction(b.x), a.direction(b.y), a.direction(b.z), a.point(b.origin)};
}

Transform at(Vec3 origin) {
    return {.origin = origin};
}

Transform stretch(Vec3 factors) {
    return {{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}};
}

Transform scale(double factor) {
    return stretch({factor, factor, factor});
}

Transform roll(double degrees) {
    const Vec3 r = around(degrees, 1);
    return {{1, 0, 0}, {0, r.x, r.y}, {0, -r.y, r.x}};
}

Transform pitch(double degrees) {
    const Vec3 r = around(degrees, 1);
    return {{r.x, 0, -r.y}, {0, 1, 0}, {r.y, 0, r.x}};
}

Transform turn(double degrees) {
    const Vec3 r = around(degrees, 1);
    return {{r.x, r.y, 0}, {-r.y, r.x, 0}, {0, 0, 1}};
}

Transform aim(Vec3 origin, Vec3 direction) {
    const Vec3 z = unit(direction);
    const Vec3 x = unit(cross(std::abs(z.z) > 0.95 ? Vec3{0, 1, 0} : up(1), z));
    return {x, cross(z, x), z, origin};
}

} // namespace cohort::baker
