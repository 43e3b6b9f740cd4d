#include "assets/baker/tracing/intersection.hpp"

namespace cohort::baker {
namespace {

bool accept_nearer(Hit& hit, const Shape& shape, double distance, Vec3 normal) {
    if (distance <= 0 || distance >= hit.distance) {
        return false;
    }
    hit = {distance, &shape, normal};
    return true;
}

bool intersect_ball(const Shape& ball, const Ray& ray, Hit& hit) {
    const double speed_squared = dot(ray.direction, ray.direction);
    const double closest = -dot(ray.origin, ray.direction) / speed_squared;
    const Vec3 miss = ray.point(closest);
    const double depth_squared = 1 - dot(miss, miss);
    if (depth_squared < 0) {
        return false;
    }
    const double distance = closest - std::sqrt(depth_squared / speed_squared);
    return accept_nearer(hit, ball, distance, ray.point(distance));
}

bool intersect_hull(const Shape& hull, const Ray& ray, Hit& hit) {
    double enter = 0;
    double leave = hit.distance;
    Vec3 normal;
    for (const Plane& plane : hull.planes) {
        const double approach = dot(plane.normal, ray.direction);
        const double room = plane.distance - dot(plane.normal, ray.origin);
        if (approach >= 0 && room < 0) {
            return false;
        }
        if (approach > 0) {
            leave = std::min(leave, room / approach);
        } else if (room < enter * approach) {
            enter = room / approach;
            normal = plane.normal;
        }
        if (enter > leave) {
            return false;
        }
    }
    return accept_nearer(hit, hull, enter, normal);
}

bool intersect_cone(const Shape& cone, const Ray& distant, Hit& hit) {
    // Starting from the ray's closest point keeps the quadratic precise for thin rods.
    const Vec3 d = distant.direction;
    const double start = -dot(distant.origin, d) / dot(d, d);
    const Ray ray{distant.point(start), d};
    const Vec3 o = ray.origin;
    const double flare = cone.top_radius - 1;
    const double radius = 1 + flare * o.z;
    const double a = d.x * d.x + d.y * d.y - flare * flare * d.z * d.z;
    const double b = o.x * d.x + o.y * d.y - flare * radius * d.z;
    const double discriminant = b * b - a * (o.x * o.x + o.y * o.y - radius * radius);
    if (discriminant > 0) {
        const double distance = (-b - std::sqrt(discriminant)) / a;
        const Vec3 p = ray.point(distance);
        if (p.z >= 0 && p.z <= 1) {
            return accept_nearer(hit, cone, start + distance,
                                 {p.x, p.y, -flare * (1 + flare * p.z)});
        }
    }
    const double cap = d.z < 0 ? 1 : 0;
    const double cap_radius = 1 + flare * cap;
    const double distance = (cap - o.z) / d.z;
    const Vec3 p = ray.point(distance);
    return p.x * p.x + p.y * p.y < cap_radius * cap_radius &&
           accept_nearer(hit, cone, start + distance, up(cap * 2 - 1));
}

} // namespace

Vec3 Hit::normal() const {
    const Transform& inverse = shape->to_local;
    return unit(
        {dot(inverse.x, local_normal), dot(inverse.y, local_normal), dot(inverse.z, local_normal)});
}

bool intersect(const Shape& shape, const Ray& ray, Hit& hit) {
    const Ray local{shape.to_local.point(ray.origin), shape.to_local.direction(ray.direction)};
    switch (shape.form) {
    case Shape::Form::Ball:
        return intersect_ball(shape, local, hit);
    case Shape::Form::Hull:
        return intersect_hull(shape, local, hit);
    case Shape::Form::Cone:
        return intersect_cone(shape, local, hit);
    }
    return false;
}

} // namespace cohort::baker
