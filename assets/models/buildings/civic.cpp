#include "assets/models/buildings/building.hpp"
#include "assets/models/buildings/flames.hpp"
#include "assets/models/catalogue.hpp"

namespace cohort::baker {
namespace {

constexpr Material kGlass = metal(0x2c4058);
constexpr Material kVerdigris{Finish::Plaster, 0x58a08c};
constexpr Material kMarble{Finish::Plaster, 0xf0ead8};

void window_row(Mesh& mesh, int count, double spacing, double sill, double height) {
    for (int i = 0; i < count; ++i) {
        arch(mesh, {(i - (count - 1) / 2.0) * spacing, 0, sill}, 0.075, height, kGlass);
    }
}

void rose_window(Mesh& mesh, Vec3 centre, double radius) {
    mesh.rod(centre, centre + Vec3{0, 0.035, 0}, radius, kTrim);
    mesh.rod(centre, centre + Vec3{0, 0.04, 0}, radius * 0.8, kPlayer);
    for (int i = 0; i < 4; ++i) {
        const Vec3 spoke = pitch(i * 45).point(up(radius * 0.8));
        mesh.rod(centre + Vec3{0, 0.04, 0} - spoke, centre + Vec3{0, 0.04, 0} + spoke, 0.011,
                 kLinen);
    }
}

/// Columns along x under a pediment that faces +y.
void portico(Mesh& mesh, const Block& block, int columns, const Material& cover) {
    for (int i = 0; i < columns; ++i) {
        const Vec3 foot =
            block.base + Vec3{mix(-1.0, 1.0, i / (columns - 1.0)) * (block.half.x - 0.07),
                              block.half.y - 0.07, 0};
        mesh.cone(foot, foot + up(block.height), 0.065, 0.052, kMarble);
        mesh.box(foot, {0.08, 0.08}, 0.06, kMarble);
    }
    mesh.box(block.top() - up(0.1), block.half, 0.1, kMarble);
    cross_roof(mesh, block, block.half.x * 0.5, cover, kPaleMasonry);
}

void cypress(Mesh& mesh, Vec3 base, double height) {
    Dice dice{9};
    mesh.rod(base, base + up(height / 2), 0.03, kBeam);
    for (int i = 0; i < 160; ++i) {
        const double share = i / 160.0;
        const Vec3 out = around(i * kGoldenDegrees, 1);
        const double radius = height * 0.15 * std::sqrt(1 - share) * smoothstep(-0.2, 0.2, share);
        mesh.egg(base + out * radius + up(mix(0.15, height, share)), {0.04, 0.04, 0.08},
                 {Finish::Leaf, 0x3e6438, false, dice.between(0.7, 1.3)})
            .leaf_normal = out;
    }
}

void monastery(Mesh& mesh, const Shot& /*shot*/) {
    const Block nave{{0.3, -0.15, 0}, {0.58, 1.05}, 1.2};
    solid(mesh, nave, kPaleMasonry);
    cross_roof(mesh, nave, 0.72, kClayTiles, kPaleMasonry);
    mesh.with(nave.left_wall(), [&] {
        door(mesh, 0, 0.2, 0.48);
        rose_window(mesh, up(1.18), 0.25);
    });
    mesh.with(nave.right_wall(), [&] {
        window_row(mesh, 3, 0.66, 0.45, 0.38);
        for (int i = 0; i < 4; ++i) {
            mesh.taper({i * 0.66 - 0.99, 0, 0}, {0.06, 0.3}, {0.06, 0.05}, 1, kPaleMasonry);
        }
    });
    const Block tower{{-0.72, 0.35, 0}, {0.38, 0.38}, 2.3};
    solid(mesh, tower, kPaleMasonry);
    mesh.box(tower.base + up(1.55), {0.41, 0.41}, 0.06, kTrim);
    for (const Transform& wall : {tower.left_wall(), tower.right_wall()}) {
        mesh.with(wall, [&] {
            arch(mesh, up(1.7), 0.15, 0.28, kDark);
            mesh.cone({0, 0.03, 1.78}, {0, 0.03, 1.98}, 0.09, 0.035, kGold);
        });
    }
    mesh.with(tower.left_wall(), [&] { banner(mesh, 0, 1.35, 0.55); });
    hip_roof(mesh, tower, 1.05, kPlayerTiles);
    mesh.ball(tower.top() + up(1.12), 0.07, kGold);
    mesh.cone(tower.top() + up(1.1), tower.top() + up(1.45), 0.03, 0.005, kGold);
    cypress(mesh, {1.2, 1.2, 0}, 0.85);
    cypress(mesh, {-1.2, 1.15, 0}, 0.75);
    mesh.box({0.3, 1.2, 0}, {0.35, 0.25}, 0.03, kPaving);
}

void university(Mesh& mesh, const Shot& /*shot*/) {
    constexpr Material kBrick{Finish::Masonry, 0xac6c50};
    mesh.box({}, {1.42, 1.42}, 0.05, kPaving);
    const Block hall{{0, -0.45, 0}, {1.25, 0.78}, 1.3};
    solid(mesh, hall, kBrick);
    for (const double z : {0.66, 1.24}) {
        mesh.box(hall.base + up(z), {1.28, 0.81}, 0.06, kMarble);
    }
    for (const double sill : {0.22, 0.82}) {
        mesh.with(hall.left_wall(), [&] { window_row(mesh, 6, 0.4, sill, 0.22); });
        mesh.with(hall.right_wall(), [&] { window_row(mesh, 3, 0.45, sill, 0.22); });
    }
    hip_roof(mesh, hall, 0.38, kSlate, 0.4);
    mesh.rod(hall.top(), hall.top() + up(0.75), 0.52, kPaleMasonry);
    dome(mesh, hall.top() + up(0.75), 0.52, kVerdigris);
    mesh.cone(hall.top() + up(1), hall.top() + Vec3{0.6, -0.45, 1.55}, 0.055, 0.085, kBronze);
    mesh.box({0, 0.68, 0}, {0.62, 0.42}, 0.12, kMarble);
    mesh.with(hall.left_wall() * at({0, 0.03, 0.1}), [&] { door(mesh, 0, 0.2, 0.45); });
    portico(mesh, {{0, 0.64, 0.12}, {0.52, 0.34}, 0.9}, 4, kPlayerTiles);
    const Vec3 globe{1.05, 0.95, 0.62};
    mesh.taper({globe.x, globe.y, 0}, {0.14, 0.14}, {0.08, 0.08}, 0.4, kMarble);
    mesh.ball(globe, 0.08, kGold);
    for (const double tilt : {0.0, 60.0, 120.0}) {
        mesh.with(at(globe) * turn(tilt) * roll(25),
                  [&] { mesh.arc({}, 0.21, 0, 360, 0.015, kGold); });
    }
    cypress(mesh, {-1.1, 1.05, 0}, 0.8);
    flag(mesh, hall.top() + Vec3{-0.95, 0.3, 0.1}, 0.8);
}

void minaret(Mesh& mesh, Vec3 base) {
    const Block shaft{base, {0.27, 0.27}, 2.3};
    solid(mesh, shaft, kPaleMasonry);
    for (const double z : {1.2, 2.25}) {
        mesh.box(base + up(z), {0.32, 0.32}, 0.08, kMarble);
    }
    mesh.with(shaft.left_wall(), [&] { banner(mesh, 0, 2.1, 0.55); });
    mesh.with(shaft.right_wall(), [&] { window_row(mesh, 1, 0, 1.55, 0.35); });
    mesh.rod(shaft.top(), shaft.top() + up(0.35), 0.23, kMarble);
    dome(mesh, shaft.top() + up(0.38), 0.26, kGold);
}

void wonder(Mesh& mesh, const Shot& /*shot*/) {
    constexpr double kTerrace = 0.3;
    for (int step = 0; step < 3; ++step) {
        const double half = 2.45 - step * 0.12;
        mesh.box(up(step * 0.1), {half, half}, 0.1, kPaleMasonry);
    }
    const Block hall{up(kTerrace), {1.3, 1.3}, 1.9};
    solid(mesh, hall, kPaleMasonry.times(1.15));
    mesh.box(hall.top() - up(0.2), {1.32, 1.32}, 0.12, kPlayer);
    solid(mesh, hall.above(0.1, 0.08), kMarble);
    hip_roof(mesh, hall.above(0.12, -0.14), 0.3, kVerdigris, 0.9);
    for (const Transform& wall : {hall.left_wall(), hall.right_wall()}) {
        mesh.with(wall, [&] {
            arch(mesh, {}, 0.3, 0.62, kBronze);
            window_row(mesh, 2, 2.1, 0.45, 0.7);
            portico(mesh, {{0, 0.4, 0}, {0.8, 0.42}, 1.2}, 6, kPlayerTiles);
            mesh.ball({0, 0.82, 1.36}, 0.09, kGold);
        });
    }
    const Vec3 drum_top = hall.top() + up(1.15);
    mesh.rod(hall.top(), drum_top, 0.98, kMarble);
    for (int i = 0; i < 14; ++i) {
        mesh.with(at(hall.top()) * turn(i * 360.0 / 14) * at({0, 0.97, 0}),
                  [&] { window_row(mesh, 1, 0, 0.55, 0.32); });
    }
    dome(mesh, drum_top, 1.02, kGold.times(0.85));
    for (const double x : kSides) {
        for (const double y : kSides) {
            if (x + y < 2) {
                minaret(mesh, {x * 1.85, y * 1.85, kTerrace});
            }
        }
    }
    const Vec3 brazier{1.8, 1.8, kTerrace};
    mesh.taper(brazier, {0.2, 0.2}, {0.12, 0.12}, 0.45, kMarble);
    mesh.cone(brazier + up(0.45), brazier + up(0.6), 0.1, 0.24, kGold);
    mesh.with(at(brazier + up(0.58)) * scale(0.8), [&] { flames(mesh, 0); });
}

} // namespace

void add_civic_buildings(Models& models) {
    models.insert(models.end(),
                  {building("monastery", 3, monastery), building("university", 3, university),
                   building("wonder", 5, wonder)});
}

} // namespace cohort::baker
