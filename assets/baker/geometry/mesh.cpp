#include "assets/baker/geometry/mesh.hpp"

#include <iterator>
#include <utility>

namespace cohort::baker {
namespace {

constexpr Bounds kUnitCube{{-1, -1, -1}, {1, 1, 1}};

Vec3 linear_colour(const Material& material) {
    const auto channel = [&](unsigned shift) {
        return std::pow(((material.rgb >> shift) & 255U) / 255.0, 2.2);
    };
    const double gain = material.finish == Finish::Glow ? 1 : material.gain;
    return Vec3{channel(16), channel(8), channel(0)} * gain;
}

/// Hulls can be cut level, and so can cones that stand upright.
bool can_be_cut(const Shape& shape) {
    return shape.form == Shape::Form::Hull ||
           (shape.form == Shape::Form::Cone && unit(shape.to_local.inverse().z).z > 0.999);
}

void cut_level(Shape& shape, double height) {
    if (shape.form == Shape::Form::Hull) {
        const auto [x, y, z, origin] = shape.to_local.inverse();
        shape.planes.push_back({{x.z, y.z, z.z}, height - origin.z});
    } else {
        const double kept = (height - shape.bounds.low.z) / shape.bounds.size().z;
        shape.to_local = stretch({1, 1, 1 / kept}) * shape.to_local;
        shape.top_radius = mix(1.0, shape.top_radius, kept);
    }
    shape.bounds.high.z = height;
}

/// Moves the sides of a hull or an upright cone inwards.
void narrow(Shape& shape, double by) {
    for (Plane& plane : shape.planes) {
        plane.distance -= plane.normal.x == 0 && plane.normal.y == 0 ? 0 : by;
    }
    if (shape.form == Shape::Form::Cone) {
        const double factor = 1 / (1 - 2 * by / shape.bounds.size().x);
        shape.to_local = stretch({factor, factor, 1}) * shape.to_local;
    }
}

} // namespace

Shape& Mesh::add(Shape::Form form, const Transform& placement, const Bounds& local,
                 const Material& material) {
    const Transform to_world = space_ * placement;
    Shape shape{.form = form,
                .to_local = to_world.inverse(),
                .material = material,
                .colour = linear_colour(material)};
    if (form == Shape::Form::Ball) {
        const auto& [x, y, z, centre] = to_world;
        const Vec3 reach{length({x.x, y.x, z.x}), length({x.y, y.y, z.y}), length({x.z, y.z, z.z})};
        shape.bounds = {centre - reach, centre + reach};
    } else {
        for (unsigned corner = 0; corner < 8; ++corner) {
            shape.bounds.include(to_world.point(local.corner(corner)));
        }
    }
    return shapes_.emplace_back(std::move(shape));
}

void Mesh::box(Vec3 base, Half half, double height, const Material& material) {
    taper(base, half, half, height, material);
}

void Mesh::taper(Vec3 base, Half bottom, Half top, double height, const Material& material) {
    const Half widest{std::max(bottom.x, top.x), std::max(bottom.y, top.y)};
    const Half slope{(bottom.x - top.x) / height, (bottom.y - top.y) / height};
    const Bounds local{{-widest.x, -widest.y, 0}, {widest.x, widest.y, height}};
    add(Shape::Form::Hull, at(base), local, material).planes = {{{1, 0, slope.x}, bottom.x},
                                                                {{-1, 0, slope.x}, bottom.x},
                                                                {{0, 1, slope.y}, bottom.y},
                                                                {{0, -1, slope.y}, bottom.y},
                                                                {up(1), height},
                                                                {up(-1), 0}};
}

void Mesh::beam(Vec3 from, Vec3 to, double half_width, const Material& material) {
    with(aim(from, to - from),
         [&] { box({}, {half_width, half_width}, length(to - from), material); });
}

void Mesh::plate(std::initializer_list<Half> outline, double half_thickness,
                 const Material& material) {
    Bounds local;
    Vec3 middle;
    for (const Half& corner : outline) {
        local.include(Vec3{corner.x, -half_thickness, corner.y});
        local.include(Vec3{corner.x, half_thickness, corner.y});
        middle += Vec3{corner.x, 0, corner.y} * (1.0 / static_cast<double>(outline.size()));
    }
    std::vector<Plane>& planes = add(Shape::Form::Hull, {}, local, material).planes;
    planes = {{{0, 1, 0}, half_thickness}, {{0, -1, 0}, half_thickness}};
    Half previous = *std::prev(outline.end());
    for (const Half& corner : outline) {
        const Vec3 point{corner.x, 0, corner.y};
        const Vec3 across{corner.y - previous.y, 0, previous.x - corner.x};
        const Vec3 outward = unit(dot(across, point - middle) > 0 ? across : -across);
        planes.push_back({outward, dot(outward, point)});
        previous = corner;
    }
}

Shape& Mesh::ball(Vec3 centre, double radius, const Material& material) {
    return egg(centre, {radius, radius, radius}, material);
}

Shape& Mesh::egg(Vec3 centre, Vec3 radii, const Material& material) {
    return add(Shape::Form::Ball, at(centre) * stretch(radii), kUnitCube, material);
}

Shape& Mesh::egg_along(Vec3 centre, Vec3 direction, Vec3 radii, const Material& material) {
    return add(Shape::Form::Ball, aim(centre, direction) * stretch(radii), kUnitCube, material);
}

Shape& Mesh::cone(Vec3 from, Vec3 to, double from_radius, double to_radius,
                  const Material& material) {
    const double top = to_radius / from_radius;
    const double widest = std::max(1.0, top);
    const Transform placement =
        aim(from, to - from) * stretch({from_radius, from_radius, length(to - from)});
    Shape& shape =
        add(Shape::Form::Cone, placement, {{-widest, -widest, 0}, {widest, widest, 1}}, material);
    shape.top_radius = top;
    return shape;
}

void Mesh::rod(Vec3 from, Vec3 to, double radius, const Material& material) {
    cone(from, to, radius, radius, material);
}

void Mesh::limb(Vec3 from, Vec3 to, double from_radius, double to_radius,
                const Material& material) {
    cone(from, to, from_radius, to_radius, material);
    ball(from, from_radius, material);
    ball(to, to_radius, material);
}

void Mesh::arc(Vec3 centre, double radius, double from_degrees, double to_degrees, double thickness,
               const Material& material) {
    constexpr double kStepDegrees = 24;
    const auto steps = static_cast<int>(std::ceil((to_degrees - from_degrees) / kStepDegrees));
    const auto point = [&](double step) {
        const Vec3 flat = around(mix(from_degrees, to_degrees, step / steps), radius);
        return centre + Vec3{flat.x, 0, flat.y};
    };
    ball(point(0), thickness, material);
    for (int step = 0; step < steps; ++step) {
        rod(point(step), point(step + 1), thickness, material);
        ball(point(step + 1), thickness, material);
    }
}

void Mesh::rock(Vec3 centre, Vec3 radii, const Material& material, Dice& dice) {
    constexpr int kFacets = 24;
    const Transform heading = turn(dice.between(0, 360));
    const Transform placement = at(centre) * heading * roll(dice.spread(14)) * stretch(radii);
    std::vector<Plane>& planes = add(Shape::Form::Hull, placement, kUnitCube, material).planes;
    for (const double side : kSides) {
        planes.insert(planes.end(), {{{side, 0, 0}, 1}, {{0, side, 0}, 1}, {up(side), 1}});
    }
    for (int facet = 0; facet < kFacets; ++facet) {
        planes.push_back({dice.direction(), dice.between(0.68, 0.95)});
    }
}

void Mesh::cut_above(double height, const Material& floor) {
    constexpr double kWallThickness = 0.13;
    std::erase_if(shapes_, [&](const Shape& shape) {
        return (can_be_cut(shape) ? shape.bounds.low.z : shape.bounds.high.z) >= height;
    });
    std::vector<Shape> floors;
    for (Shape& shape : shapes_) {
        if (shape.bounds.high.z <= height) {
            continue;
        }
        const Vec3 size = shape.bounds.size();
        if (std::min(size.x, size.y) > 4 * kWallThickness) {
            Shape& inside = floors.emplace_back(shape);
            narrow(inside, kWallThickness);
            inside.material = floor;
            inside.colour = linear_colour(floor);
            cut_level(inside, height + 0.005);
        }
        cut_level(shape, height);
    }
    shapes_.insert(shapes_.end(), floors.begin(), floors.end());
}

Bounds Mesh::bounds() const {
    Bounds all;
    for (const Shape& shape : shapes_) {
        all.include(shape.bounds);
    }
    return all;
}

} // namespace cohort::baker
