#pragma once

#include <vector>

#include "assets/baker/geometry/material.hpp"
#include "assets/baker/geometry/noise.hpp"
#include "assets/baker/geometry/transform.hpp"

namespace cohort::baker {

/// The half space of points p with dot(normal, p) <= distance.
struct Plane {
    Vec3 normal;
    double distance = 0;
};

/// One convex solid. In its own space a ball has radius 1, and a cone runs from radius 1 at z = 0
/// to `top_radius` at z = 1.
struct Shape {
    enum class Form { Hull, Ball, Cone };

    Form form = Form::Ball;
    Transform to_local;
    Bounds bounds;
    Material material;
    Vec3 colour;
    Vec3 leaf_normal =
        up(1); ///< Leaves are lit as part of their clump, or a tree looks like noise.
    double top_radius = 1;
    std::vector<Plane> planes;
};

/// Half the length and half the width of a rectangle.
struct Half {
    double x = 0;
    double y = 0;
};

/// The solids of a model in one pose. Positions are in the space set by `with`.
class Mesh {
public:
    /// `base` is the middle of the underside.
    void box(Vec3 base, Half half, double height, const Material& material);

    /// A box whose top differs in size from its bottom: a pyramid, a prism or a hipped roof.
    void taper(Vec3 base, Half bottom, Half top, double height, const Material& material);

    /// A squared timber.
    void beam(Vec3 from, Vec3 to, double half_width, const Material& material);

    /// A convex outline of (x, z) points, given in order, with a thickness along y.
    void plate(std::initializer_list<Half> outline, double half_thickness,
               const Material& material);

    Shape& ball(Vec3 centre, double radius, const Material& material);
    Shape& egg(Vec3 centre, Vec3 radii, const Material& material);

    /// An egg whose third radius lies along `direction`.
    Shape& egg_along(Vec3 centre, Vec3 direction, Vec3 radii, const Material& material);
    Shape& cone(Vec3 from, Vec3 to, double from_radius, double to_radius, const Material& material);
    void rod(Vec3 from, Vec3 to, double radius, const Material& material);

    /// A cone with rounded ends.
    void limb(Vec3 from, Vec3 to, double from_radius, double to_radius, const Material& material);

    /// Part of a ring round the y axis, with angles from +x towards +z.
    void arc(Vec3 centre, double radius, double from_degrees, double to_degrees, double thickness,
             const Material& material);

    void rock(Vec3 centre, Vec3 radii, const Material& material, Dice& dice);

    /// Builds parts in a space of their own.
    template <class Build>
    void with(const Transform& placement, const Build& build) {
        const Transform outer = space_;
        space_ = space_ * placement;
        build();
        space_ = outer;
    }

    /// Removes all above a height, and lays `floor` inside the wide walls that it cuts through.
    void cut_above(double height, const Material& floor);

    [[nodiscard]] const std::vector<Shape>& shapes() const { return shapes_; }
    [[nodiscard]] Bounds bounds() const;

private:
    Shape& add(Shape::Form form, const Transform& placement, const Bounds& local,
               const Material& material);

    std::vector<Shape> shapes_;
    Transform space_;
};

} // namespace cohort::baker
