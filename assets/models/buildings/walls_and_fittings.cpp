#include "assets/models/buildings/kit.hpp"

namespace cohort::baker {
namespace {

void timber_frame(Mesh& mesh, double half_width, double height) {
    const int bays = std::max(2, static_cast<int>(std::lround(half_width / 0.21)));
    const double bay = 2 * half_width / bays;
    for (const double z : {0.0, height - 0.06}) {
        mesh.box(up(z), {half_width + 0.02, 0.02}, 0.06, kBeam);
    }
    for (int i = 0; i <= bays; ++i) {
        mesh.box({i * bay - half_width, 0, 0}, {0.028, 0.022}, height, kBeam);
    }
    mesh.rod({-half_width, 0, 0}, {bay - half_width, 0, height}, 0.024, kBeam);
    if (bays > 2) {
        mesh.rod({half_width, 0, 0}, {half_width - bay, 0, height}, 0.024, kBeam);
    }
    for (int i = 1; i < std::max(2, bays - 1); ++i) {
        window(mesh, (i + 0.5) * bay - half_width, height * 0.32);
    }
}

void merlon_row(Mesh& mesh, Vec3 from, Vec3 to) {
    const int gaps = std::max(2, static_cast<int>(std::lround(length(to - from) / 0.29)));
    for (int i = 0; i < gaps; ++i) {
        mesh.box(mix(from, to, 1.0 * i / gaps), {0.075, 0.075}, 0.17, kTrim);
    }
}

} // namespace

void solid(Mesh& mesh, const Block& block, const Material& material) {
    mesh.box(block.base, block.half, block.height, material);
}

void timbered(Mesh& mesh, const Block& block) {
    solid(mesh, block, kPlaster);
    mesh.with(block.left_wall(), [&] { timber_frame(mesh, block.half.x, block.height); });
    mesh.with(block.right_wall(), [&] { timber_frame(mesh, block.half.y, block.height); });
}

void open_frame(Mesh& mesh, const Block& block) {
    const auto [x, y] = block.half;
    for (const double side : kSides) {
        for (const double end : kSides) {
            const Vec3 corner{end * x, side * y, 0};
            mesh.box(block.base + corner, {0.045, 0.045}, block.height, kBeam);
            mesh.beam(block.top() + corner - up(0.25),
                      block.top() + corner - Vec3{end * 0.22, 0, 0.03}, 0.022, kBeam);
        }
        mesh.box(block.top() + Vec3{0, side * y, -0.07}, {x, 0.04}, 0.07, kBeam);
        mesh.box(block.top() + Vec3{side * x, 0, -0.07}, {0.04, y}, 0.07, kBeam);
    }
}

void battlements(Mesh& mesh, const Block& block) {
    const Block parapet = block.above(0.1, 0.06);
    mesh.taper(block.top() - up(0.1), block.half, parapet.half, 0.1, kTrim);
    solid(mesh, parapet, kTrim);
    const double x = parapet.half.x - 0.075;
    const double y = parapet.half.y - 0.075;
    mesh.box(block.top(), {x - 0.07, y - 0.07}, 0.11, kPlanks);
    for (const double side : kSides) {
        const Vec3 corner = parapet.top() + Vec3{x, y, 0} * side;
        const Vec3 next = parapet.top() + Vec3{-x, y, 0} * side;
        merlon_row(mesh, corner, next);
        merlon_row(mesh, next, parapet.top() - Vec3{x, y, 0} * side);
    }
}

Vec3 round_tower(Mesh& mesh, Vec3 base, double radius, double height, const Material& material) {
    const Vec3 top = base + up(height);
    mesh.cone(base, base + up(0.4), radius + 0.09, radius, material);
    mesh.rod(base, base + up(height / 2), radius, material);
    mesh.rod(base + up(height / 2), top, radius, material);
    mesh.cone(top - up(0.14), top, radius, radius + 0.09, kTrim);
    mesh.rod(top, top + up(0.12), radius + 0.09, material);
    const auto merlons = static_cast<int>(radius * 22);
    for (int i = 0; i < merlons; ++i) {
        mesh.with(at(top) * turn(i * 360.0 / merlons),
                  [&] { mesh.box({radius + 0.03, 0, 0.12}, {0.055, 0.08}, 0.16, kTrim); });
    }
    for (const double degrees : {-85.0, -5.0}) {
        mesh.with(at(base) * turn(degrees) * at({0, radius, 0}),
                  [&] { slit(mesh, 0, height * 0.66); });
    }
    return top + up(0.12);
}

void window(Mesh& mesh, double x, double z) {
    mesh.box({x, 0, z}, {0.07, 0.022}, 0.19, kDark);
    mesh.box({x, 0, z - 0.03}, {0.11, 0.05}, 0.03, kBeam);
    for (const double side : kSides) {
        mesh.box({x + side * 0.11, 0, z}, {0.04, 0.032}, 0.19, kPlayer);
    }
}

void arch(Mesh& mesh, Vec3 sill, double half_width, double height, const Material& filling) {
    const Vec3 spring = sill + up(height);
    const double surround = half_width + std::min(0.06, half_width * 0.5);
    mesh.box(sill, {surround, 0.03}, height, kTrim);
    mesh.rod(spring, spring + Vec3{0, 0.03, 0}, surround, kTrim);
    mesh.box(sill, {half_width, 0.04}, height, filling);
    mesh.rod(spring, spring + Vec3{0, 0.039, 0}, half_width, filling);
}

void door(Mesh& mesh, double x, double half_width, double height) {
    arch(mesh, {x, 0.015, 0}, half_width, height, {Finish::Planks, 0x5e3c22});
    for (const double share : {0.3, 0.85}) {
        mesh.box({x, 0, height * share}, {half_width, 0.062}, 0.03, kDark);
    }
    mesh.box({x, 0.1, 0}, {half_width + 0.1, 0.1}, 0.05, kTrim);
}

void slit(Mesh& mesh, double x, double z) {
    mesh.box({x, 0, z}, {0.028, 0.012}, 0.26, kDark);
}

void banner(Mesh& mesh, double x, double top, double drop) {
    mesh.with(at({x, 0.04, top}), [&] {
        mesh.plate({{-0.12, 0}, {0.12, 0}, {0.12, -drop}, {0, -drop - 0.11}, {-0.12, -drop}}, 0.012,
                   kPlayer);
        mesh.rod({-0.16, 0.01, 0}, {0.16, 0.01, 0}, 0.02, kGold);
        mesh.egg({0, 0.015, -drop / 2}, {0.05, 0.01, 0.07}, kLinen);
    });
}

void awning(Mesh& mesh, Vec3 high_edge, Half half, const Material& stripe) {
    constexpr double kSlopeDegrees = 18;
    const int stripes = static_cast<int>(half.x / 0.12) * 2 + 1;
    const double width = 2 * half.x / stripes;
    const Transform cloth = at(high_edge) * roll(-kSlopeDegrees);
    mesh.with(cloth, [&] {
        for (int i = 0; i < stripes; ++i) {
            const double x = (i + 0.5) * width - half.x;
            const Material& colour = i % 2 == 0 ? stripe : kLinen;
            mesh.box({x, half.y, 0}, {width / 2, half.y}, 0.02, colour);
            mesh.egg({x, half.y * 2, -0.02}, {width / 2, 0.012, 0.06}, colour);
        }
    });
    for (const double side : kSides) {
        for (const double y : {0.03, half.y * 2 - 0.03}) {
            const Vec3 corner = cloth.point({side * (half.x - 0.03), y, 0});
            mesh.rod({corner.x, corner.y, 0}, corner, 0.022, kBeam);
        }
    }
}

} // namespace cohort::baker
