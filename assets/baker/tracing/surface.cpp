#include "assets/baker/tracing/surface.hpp"

namespace cohort::baker {
namespace {

// Each is at least four pixels, or the pattern would shimmer.
constexpr double kPlankWidth = 0.12;
constexpr double kCourseHeight = 0.145;
constexpr double kBlockLength = 0.26;
constexpr double kTileWidth = 0.115;

/// A place on a surface: u runs along it and v up it, so that no model needs unwrapping.
struct Patch {
    double u = 0;
    double v = 0;
    Vec3 point;
    Vec3 normal;
};

Patch patch_at(const Shape& shape, Vec3 point, Vec3 normal) {
    if (std::abs(normal.z) > 0.98) {
        return {point.x, point.y, point, normal};
    }
    if (shape.form == Shape::Form::Cone && shape.material.finish != Finish::Thatch) {
        const Vec3 local = shape.to_local.point(point);
        return {std::atan2(local.y, local.x) * shape.bounds.size().x * 0.4, point.z, point, normal};
    }
    const Vec3 along = unit(cross(up(1), normal));
    return {dot(point, along), dot(point, cross(normal, along)), point, normal};
}

double fraction(double x) {
    return x - std::floor(x);
}

Vec3 stained(Vec3 colour, Vec3 stain, double amount) {
    return mix(colour, colour * stain, amount);
}

/// Walls darken towards the ground.
double grime(const Patch& p) {
    const double height = p.point.z + 0.3 * (smooth_noise(p.u * 5, p.v * 3) - 0.5);
    return 1 - 0.38 * smoothstep(0.4, 0, height);
}

Vec3 thatch(Vec3 colour, const Patch& p) {
    const double weathering = smoothstep(0.4, 0.75, cloud_noise(p.u * 2, p.v * 2));
    return stained(colour, {0.6, 0.56, 0.55}, weathering) *
           (0.4 + 0.7 * smooth_noise(p.u * 26, p.v * 5) + 0.4 * smooth_noise(p.u * 9, p.v * 6, 3));
}

Vec3 planks(Vec3 colour, const Patch& p) {
    const double plank = p.u / kPlankWidth;
    const double gap = fraction(plank) < 0.2 ? 0.45 : 1;
    const double grain = 0.85 + 0.3 * smooth_noise(p.u * 40, p.v * 4);
    return colour * ((0.72 + 0.5 * cell_noise(plank, 1)) * gap * grain);
}

Vec3 masonry(Vec3 colour, const Patch& p) {
    const double course = p.v / kCourseHeight;
    const double block =
        p.u / kBlockLength + std::floor(course) * 0.5 + cell_noise(course, 5) * 0.3;
    const bool mortar = fraction(course) < 0.17 || fraction(block) < 0.09;
    const double top_edge = fraction(course) > 0.8 ? 1.18 : 1;
    const Vec3 stone = stained(colour, {1.1, 0.95, 0.75}, cell_noise(block, course, 2)) *
                       ((0.68 + 0.5 * cell_noise(block, course)) * (mortar ? 0.5 : top_edge));
    const double moss =
        smoothstep(0.52, 0.75, cloud_noise(p.u * 2, p.v * 1.5)) * smoothstep(1.3, 0, p.point.z);
    return stained(stone, {0.6, 0.72, 0.42}, moss) *
           (grime(p) * (0.85 + 0.3 * smooth_noise(p.u * 25, p.v * 25)));
}

Vec3 plaster(Vec3 colour, const Patch& p) {
    const double damp = smoothstep(0.45, 0.8, cloud_noise(p.u * 4, p.v * 2.5));
    return stained(colour, {0.72, 0.62, 0.48}, damp) * grime(p);
}

Vec3 tiles(Vec3 colour, const Patch& p) {
    const double row = p.point.z * 11;
    const double tile = p.u / kTileWidth;
    const double bleach = std::pow(cell_noise(tile, row, 3), 3);
    const double curve = 0.5 + 0.62 * std::sin(fraction(tile) * kPi);
    const double weathering = 0.65 + 0.7 * cloud_noise(p.u * 1.6, p.v * 1.6);
    return stained(colour, {1.15, 1.5, 1.5}, bleach) *
           ((0.72 + 0.4 * cell_noise(tile, row)) * curve * weathering);
}

Vec3 rock(Vec3 colour, const Patch& p) {
    return colour * ((0.6 + 0.8 * cloud_noise(p.u * 7, p.v * 11)) *
                     (0.7 + 0.3 * smoothstep(0, 0.3, p.point.z)));
}

Vec3 crag(Vec3 colour, const Patch& p) {
    const double moss = smoothstep(0.5, 0.7, cloud_noise(p.point.x * 5, p.point.y * 5, 4)) *
                        saturate(p.normal.z + 0.2);
    const double crack = smoothstep(0, 0.05, std::abs(cloud_noise(p.u * 3, p.v * 7, 2) - 0.5));
    const double grit = 0.75 + 0.6 * smooth_noise(p.u * 30, p.v * 30);
    return rock(stained(colour, {0.62, 0.74, 0.36}, moss) * ((0.55 + 0.45 * crack) * grit), p);
}

} // namespace

Vec3 surface_colour(const Shape& shape, Vec3 point, Vec3 normal) {
    const Vec3 colour = shape.colour;
    const auto patch = [&] { return patch_at(shape, point, normal); };
    switch (shape.material.finish) {
    case Finish::Wood: {
        const Patch p = patch();
        return colour * (0.7 + 0.6 * smooth_noise(p.u * 25, p.v * 7));
    }
    case Finish::Planks:
        return planks(colour, patch());
    case Finish::Thatch:
        return thatch(colour, patch());
    case Finish::Masonry:
        return masonry(colour, patch());
    case Finish::Plaster:
        return plaster(colour, patch());
    case Finish::Tiles:
        return tiles(colour, patch());
    case Finish::Rock:
        return rock(colour, patch());
    case Finish::Crag:
        return crag(colour, patch());
    case Finish::Soil:
        return colour * (0.6 + 0.8 * cloud_noise(point.x * 9, point.y * 9));
    case Finish::Flat:
    case Finish::Metal:
    case Finish::Leaf:
    case Finish::Glow:
        break;
    }
    return colour;
}

} // namespace cohort::baker
