#include "assets/models/buildings/building.hpp"
#include "assets/models/catalogue.hpp"
#include "assets/models/units/beast.hpp"
#include "assets/models/units/gear.hpp"

namespace cohort::baker {
namespace {

void training_dummy(Mesh& mesh) {
    mesh.rod({}, up(0.7), 0.028, kBeam);
    mesh.rod({0, -0.22, 0.55}, {0, 0.22, 0.55}, 0.022, kBeam);
    mesh.egg(up(0.47), {0.09, 0.11, 0.16}, kStraw);
    mesh.with(at(up(0.68)), [&] { kettle_hat(mesh); });
    mesh.with(at({0.04, -0.22, 0.5}), [&] { round_shield(mesh); });
}

void barracks(Mesh& mesh, const Shot& /*shot*/) {
    const Block hall{{-0.1, -0.55, 0}, {1.2, 0.72}, 1.1};
    const Block porch{{-0.1, 0.05, 0}, {0.45, 0.47}, 1.1};
    solid(mesh, hall, kMasonry);
    gable_roof(mesh, hall, 0.66, kSlate, kPlanks);
    solid(mesh, porch, kMasonry);
    cross_roof(mesh, porch, 0.44, kSlate, kPlaster);
    mesh.with(porch.left_wall(), [&] { door(mesh, 0, 0.24, 0.58); });
    for (const double side : kSides) {
        mesh.with(hall.left_wall(), [&] { banner(mesh, side * 0.85, 0.88, 0.45); });
        mesh.with(hall.right_wall(), [&] { window(mesh, side * 0.3, 0.6); });
        mesh.with(porch.left_wall() * at({side * 0.2, 0.05, 0.98}) * pitch(side * -42),
                  [&] { sword(mesh); });
    }
    flag(mesh, {0.95, -0.55, 1.75}, 0.65);
    stakes(mesh, {-1.35, 1.4, 0}, {-0.6, 1.4, 0}, 0.35, 0.05);
    stakes(mesh, {0.5, 1.4, 0}, {1.45, 1.4, 0}, 0.35, 0.05);
    stakes(mesh, {1.4, 0.2, 0}, {1.4, 1.35, 0}, 0.35, 0.05);
    mesh.with(at({0.85, 0.72, 0}) * turn(60), [&] { training_dummy(mesh); });
    mesh.rod({-1.28, 0.76, 0.5}, {-0.7, 0.76, 0.5}, 0.025, kBeam);
    for (int i = 0; i < 4; ++i) {
        mesh.with(at({-1.2 + i * 0.14, 0.82, 0.3}) * roll(9) * scale(0.75), [&] { spear(mesh); });
    }
}

void archery_range(Mesh& mesh, const Shot& /*shot*/) {
    const Block base{{-0.85, -0.85, 0}, {0.5, 0.5}, 1};
    const Block loft = base.above(0.55, 0.06);
    solid(mesh, base, kMasonry);
    timbered(mesh, loft);
    hip_roof(mesh, loft, 0.6, kClayTiles);
    flag(mesh, loft.top() + up(0.55), 0.55);
    mesh.with(base.left_wall(), [&] { door(mesh, 0, 0.17, 0.45); });
    const Block gallery{{0.5, -0.95, 0}, {0.82, 0.36}, 0.8};
    open_frame(mesh, gallery);
    mesh.box({0.5, -1.3, 0}, {0.82, 0.02}, 0.8, kPlanks);
    mesh.box({0.5, -0.59, 0}, {0.82, 0.02}, 0.28, kPlanks);
    gable_roof(mesh, gallery, 0.32, kClayTiles, kPlanks);
    for (const Vec3 spot : {Vec3{-0.9, 0.85, 0}, Vec3{0, 0.55, 0}, Vec3{0.85, 0.2, 0}}) {
        mesh.with(at(spot) * scale(1.2), [&] {
            target(mesh, {});
            mesh.with(aim({0.2, 0.28, 0.52}, {-0.5, -0.8, -0.2}) * scale(0.7),
                      [&] { arrow(mesh); });
        });
    }
    fence(mesh, {-1.4, -0.3, 0}, {-1.4, 1.4, 0});
    fence(mesh, {-1.4, 1.4, 0}, {0.2, 1.4, 0});
    fence(mesh, {1.4, -0.5, 0}, {1.4, 1.4, 0});
    barrel(mesh, {1.05, 1.15, 0});
    for (int i = 0; i < 5; ++i) {
        mesh.with(aim(Vec3{1.05, 1.15, 0.55} + around(i * 72, 0.08), around(i * 72, -0.15, -1)),
                  [&] { arrow(mesh); });
    }
}

void stable(Mesh& mesh, const Shot& /*shot*/) {
    const Block barn{{-0.05, -0.75, 0}, {1.25, 0.58}, 0.92};
    solid(mesh, barn, {Finish::Planks, 0x9c5c38});
    mesh.box(barn.base, {1.27, 0.6}, 0.16, kMasonry);
    gable_roof(mesh, barn, 0.66, kThatch, kPlanks);
    mesh.with(barn.left_wall(), [&] {
        for (const double x : {-0.8, 0.0, 0.8}) {
            mesh.box({x, 0, 0}, {0.27, 0.025}, 0.74, kBeam);
            mesh.box({x, 0, 0}, {0.22, 0.03}, 0.69, kDark);
            mesh.box({x, 0, 0}, {0.22, 0.045}, 0.34, kPlayer);
            mesh.beam({x - 0.2, 0.04, 0.03}, {x + 0.2, 0.04, 0.31}, 0.017, kLinen);
        }
    });
    mesh.with(barn.right_wall(), [&] { banner(mesh, 0, 0.85, 0.42); });
    const Block vent{barn.top() + up(0.6), {0.17, 0.17}, 0.34};
    solid(mesh, vent, kPlanks);
    hip_roof(mesh, vent, 0.26, kPlayerTiles);
    flag(mesh, vent.top() + up(0.2), 0.5);
    mesh.with(at({0.45, 0.62, 0}) * turn(-25) * scale(0.85),
              [&] { build_beast(mesh, horse(0xd8d0c4), {.nod = 10}); });
    haystack(mesh, {-0.95, 0.75, 0}, 0.32);
    mesh.box({-0.3, 1.15, 0}, {0.28, 0.1}, 0.15, kPlanks);
    mesh.box({-0.3, 1.15, 0}, {0.24, 0.065}, 0.155, flat(0x4890a8));
    fence(mesh, {-1.4, -0.1, 0}, {-1.4, 1.4, 0});
    fence(mesh, {-1.4, 1.4, 0}, {1.4, 1.4, 0});
    fence(mesh, {1.4, -0.1, 0}, {1.4, 1.4, 0});
}

void crane(Mesh& mesh) {
    const Vec3 head = up(2.1);
    const Vec3 tip{0.25, 1.15, 2.3};
    mesh.beam({}, head, 0.06, kTimber);
    mesh.beam(head - Vec3{0.08, 0.35, 0.08}, tip, 0.045, kTimber);
    mesh.beam(up(1.35), mix(head, tip, 0.6), 0.03, kLog);
    for (int leg = 0; leg < 3; ++leg) {
        mesh.beam(around(leg * 120 + 20, 0.42), up(0.9), 0.03, kLog);
    }
    mesh.rod(tip, tip - up(0.9), 0.011, kLinen);
    mesh.rod(tip + Vec3{-0.4, 0.1, -0.95}, tip + Vec3{0.4, -0.1, -0.92}, 0.07, kLog);
    flag(mesh, head, 0.55);
}

void siege_workshop(Mesh& mesh, const Shot& /*shot*/) {
    const Block footing{{-0.7, -0.5, 0}, {1, 1.2}, 0.4};
    const Block hall = footing.above(0.8, -0.02);
    solid(mesh, footing, kMasonry);
    solid(mesh, hall, kPlanks);
    cross_roof(mesh, hall, 0.8, kShingles, kPlanks);
    mesh.with(footing.left_wall(), [&] {
        mesh.box({}, {0.6, 0.03}, 1.08, kBeam);
        mesh.box({}, {0.52, 0.04}, 1, kDark);
        for (const double side : kSides) {
            banner(mesh, side * 0.8, 1.1, 0.5);
        }
        mesh.with(at({0, 0.05, 1.46}), [&] { wheel(mesh, 0.24); });
    });
    mesh.with(hall.right_wall(), [&] {
        for (const double x : {-0.7, 0.0, 0.7}) {
            window(mesh, x, 0.3);
        }
    });
    mesh.with(at({1.3, -0.9, 0}), [&] { crane(mesh); });
    mesh.with(at({0.95, 1.1, 0}), [&] {
        for (const double side : kSides) {
            mesh.box({0, side * 0.26, 0.16}, {0.55, 0.045}, 0.09, kTimber);
            mesh.box({side * 0.38, 0, 0.14}, {0.045, 0.3}, 0.08, kTimber);
            mesh.beam({0.1, side * 0.26, 0.2}, {0.1, side * 0.26, 0.7}, 0.04, kTimber);
            mesh.with(at({side * 0.38, 0.35, 0.2}), [&] { wheel(mesh, 0.2); });
        }
        mesh.rod({0.1, -0.3, 0.68}, {0.1, 0.3, 0.68}, 0.045, kBeam);
    });
    log_pile(mesh, {-1.4, 1.35, 0}, 4, 0.4);
    for (int i = 0; i < 4; ++i) {
        mesh.ball(Vec3{-0.3, 1.55, 0.1} + (i == 0 ? up(0.15) : around(i * 120, 0.115)), 0.1, kTrim);
    }
    barrel(mesh, {1.65, 0.2, 0});
}

} // namespace

void add_military_buildings(Models& models) {
    models.insert(models.end(),
                  {building("barracks", 3, barracks), building("archery_range", 3, archery_range),
                   building("stable", 3, stable), building("siege_workshop", 4, siege_workshop)});
}

} // namespace cohort::baker
