#include "assets/models/buildings/kit.hpp"

// Rows of tiles and the ends of straws are real shapes, so that they catch the sun and cast shade.

namespace cohort::baker {
namespace {

constexpr double kEaves = 0.12;
constexpr double kStrawSpacing = 0.035;

bool is_thatch(const Material& cover) {
    return cover.finish == Finish::Thatch;
}

int row_count(double slope_length, const Material& cover) {
    const double row = is_thatch(cover) ? 0.27 : 0.16;
    return std::max(2, static_cast<int>(std::lround(slope_length / row)));
}

Material ridge_material(const Material& cover) {
    if (is_thatch(cover)) {
        return {Finish::Thatch, 0x8c7444};
    }
    return cover.player ? kPlayerDark : Material{Finish::Rock, cover.rgb, false, 1.3};
}

/// A fringe of straws along x, through the origin, lying along `downhill`.
void straw_fringe(Mesh& mesh, double half_width, Vec3 downhill, const Material& cover, Dice& dice) {
    const auto count = static_cast<int>(2 * half_width / kStrawSpacing);
    for (int i = 0; i <= count; ++i) {
        const Vec3 eave{i * kStrawSpacing - half_width, 0, dice.spread(0.008)};
        const Vec3 root = eave - downhill * dice.between(0.18, 0.28);
        const Vec3 tip = eave + downhill * dice.between(0, 0.1);
        mesh.cone(root, tip, 0.028, 0.022, cover.times(dice.between(0.75, 1.15)));
    }
}

/// One slope of a gabled roof, lying along +y from its ridge.
void roof_slope(Mesh& mesh, double half_width, double slope_length, const Material& cover,
                Dice& dice) {
    const bool thatched = is_thatch(cover);
    const double thickness = thatched ? 0.09 : 0.04;
    const int rows = row_count(slope_length, cover);
    const double row = slope_length / rows;
    for (int i = 0; i < rows; ++i) {
        mesh.with(at({0, row * (i + 0.5), 0}) * roll(thatched ? 4 : 8), [&] {
            mesh.box({}, {half_width, row * 0.56}, thickness, cover);
            if (thatched) {
                mesh.with(at({0, row * 0.56, thickness - 0.018}),
                          [&] { straw_fringe(mesh, half_width, {0, 1, 0}, cover, dice); });
            }
        });
    }
    for (const double end : kSides) {
        mesh.box({end * (half_width + 0.01), slope_length / 2, -0.04},
                 {0.022, slope_length / 2 + 0.01}, thickness + 0.05,
                 thatched ? kBeam : kPlayerDark);
    }
}

} // namespace

void gable_roof(Mesh& mesh, const Block& walls, double rise, const Material& cover,
                const Material& gable) {
    const Half half = walls.half;
    const double slope_degrees = std::atan2(rise, half.y) / kRadiansPerDegree;
    Dice dice{3};
    mesh.taper(walls.top(), half, {half.x, 0.001}, rise, gable);
    for (const double heading : {0.0, 180.0}) {
        mesh.with(at(walls.top()) * turn(heading), [&] {
            if (gable.finish != Finish::Masonry) {
                mesh.box({half.x, 0, 0}, {0.018, 0.028}, rise - 0.04, kBeam);
                mesh.box({half.x, 0, rise * 0.38}, {0.018, half.y * 0.58}, 0.05, kBeam);
            }
            mesh.with(at(up(rise)) * roll(-slope_degrees), [&] {
                roof_slope(mesh, half.x + kEaves, std::hypot(rise, half.y) + 0.17, cover, dice);
            });
        });
    }
    const double radius = is_thatch(cover) ? 0.085 : 0.05;
    const Vec3 ridge = walls.top() + up(rise + radius);
    const Vec3 reach{half.x + kEaves + 0.02, 0, 0};
    mesh.rod(ridge - reach, ridge + reach, radius, ridge_material(cover));
}

void cross_roof(Mesh& mesh, const Block& walls, double rise, const Material& cover,
                const Material& gable) {
    mesh.with(at(walls.base) * turn(90), [&] {
        gable_roof(mesh, {{}, {walls.half.y, walls.half.x}, walls.height}, rise, cover, gable);
    });
}

void hip_roof(Mesh& mesh, const Block& walls, double rise, const Material& cover, double flat_top) {
    const bool thatched = is_thatch(cover);
    const double lip = thatched ? 0.015 : 0.025;
    const Half eaves{walls.half.x + kEaves, walls.half.y + kEaves};
    const double run = std::min(eaves.x, eaves.y) - flat_top;
    const int rows = row_count(std::hypot(run, rise), cover) + (thatched ? 1 : 0);
    const auto inset = [&](double by) { return Half{eaves.x - by, eaves.y - by}; };
    Dice dice{5};
    for (int i = 0; i < rows; ++i) {
        const Half edge = inset(run * i / rows - lip);
        const Vec3 level = walls.top() + up(rise * i / rows - 0.02);
        mesh.box(level, edge, lip, cover);
        mesh.taper(level + up(lip), edge, inset(run * (i + 1) / rows), rise / rows, cover);
        if (thatched) {
            const Block course{level + up(lip), edge};
            const Vec3 downhill = unit({0, run, -rise});
            mesh.with(course.left_wall(), [&] {
                straw_fringe(mesh, std::max(0.0, edge.x - 0.1), downhill, cover, dice);
            });
            mesh.with(course.right_wall(), [&] {
                straw_fringe(mesh, std::max(0.0, edge.y - 0.1), downhill, cover, dice);
            });
        }
    }
    const Material cap = ridge_material(cover);
    const Half peak = inset(run);
    const Vec3 top = walls.top() + up(rise);
    const Vec3 reach = peak.x > peak.y ? Vec3{peak.x, 0, 0} : Vec3{0, peak.y, 0};
    const double radius = thatched ? 0.08 : 0.045;
    mesh.limb(top - reach, top + reach, radius, radius, cap);
    if (thatched) {
        return;
    }
    for (const double x : kSides) {
        for (const double y : kSides) {
            mesh.rod(walls.top() + Vec3{x * (eaves.x + lip), y * (eaves.y + lip), 0},
                     top + Vec3{x * peak.x, y * peak.y, 0}, 0.033, cap);
        }
    }
}

void cone_roof(Mesh& mesh, Vec3 base, double radius, double rise, const Material& cover) {
    const int rows = row_count(std::hypot(radius, rise), cover);
    for (int i = 0; i < rows; ++i) {
        mesh.cone(base + up(rise * i / rows), base + up(rise * (i + 1) / rows),
                  radius * (rows - i) / rows + 0.025, radius * (rows - i - 1) / rows + 0.005,
                  cover);
    }
    mesh.ball(base + up(rise), 0.04, kGold);
}

void dome(Mesh& mesh, Vec3 base, double radius, const Material& cover) {
    constexpr int kRibs = 12;
    constexpr double kSteepness = 1.15;
    mesh.rod(base - up(0.05), base + up(0.04), radius + 0.06, kTrim);
    mesh.with(at(base) * stretch({1, 1, kSteepness}), [&] {
        mesh.ball({}, radius, cover);
        for (int rib = 0; rib < kRibs; ++rib) {
            mesh.with(turn(rib * 360.0 / kRibs), [&] {
                mesh.arc({}, radius * 1.01, 0, 85, 0.012 + radius * 0.014, cover.times(0.6));
            });
        }
    });
    const Vec3 top = base + up(radius * kSteepness);
    mesh.ball(top + up(radius * 0.08), radius * 0.14, kGold);
    mesh.cone(top, top + up(radius * 0.6), radius * 0.08, 0.005, kGold);
}

} // namespace cohort::baker
