#include "assets/models/units/gear.hpp"

#include "assets/models/palette.hpp"

namespace cohort::baker {
namespace {

void polearm(Mesh& mesh, double behind, double ahead, double radius, const Material& shaft) {
    mesh.rod(up(-behind), up(ahead), radius, shaft);
    mesh.cone(up(ahead), up(ahead + radius * 9.5), radius * 1.9, 0.003, kBlade);
}

void hilt(Mesh& mesh, const Material& guard) {
    mesh.rod(up(-0.07), up(0.05), 0.017, kBoot);
    mesh.ball(up(-0.08), 0.026, guard);
    mesh.limb({-0.075, 0, 0.05}, {0.075, 0, 0.05}, 0.017, 0.017, guard);
}

/// A flat face in the plane of y and z, looking along +x.
void shield_face(Mesh& mesh, double size, double depth, const Material& material) {
    mesh.with(turn(90) * stretch({size, 1, size}), [&] {
        mesh.plate({{-0.135, 0.16},
                    {0, 0.185},
                    {0.135, 0.16},
                    {0.125, -0.02},
                    {0.075, -0.15},
                    {0, -0.25},
                    {-0.075, -0.15},
                    {-0.125, -0.02}},
                   depth, material);
    });
}

} // namespace

void spear(Mesh& mesh) {
    polearm(mesh, 0.42, 0.74, 0.019, kHaft);
}

void javelin(Mesh& mesh) {
    polearm(mesh, 0.3, 0.33, 0.015, kAsh);
}

void lance(Mesh& mesh) {
    polearm(mesh, 0.32, 0.95, 0.02, kLinen);
    mesh.cone(up(0.05), up(0.17), 0.065, 0.02, kSteel);
    mesh.plate({{0, 0.92}, {0.2, 0.76}, {0, 0.68}}, 0.01, kPlayer);
}

void sword(Mesh& mesh) {
    hilt(mesh, kGold);
    mesh.egg(up(0.28), {0.036, 0.019, 0.3}, kBlade);
}

void scimitar(Mesh& mesh) {
    hilt(mesh, kGold);
    mesh.egg_along({0.012, 0, 0.19}, {0.1, 0, 1}, {0.026, 0.02, 0.17}, kBlade);
    mesh.egg_along({-0.025, 0, 0.4}, {-0.45, 0, 1}, {0.02, 0.045, 0.18}, kBlade);
}

void great_axe(Mesh& mesh) {
    mesh.rod(up(-0.2), up(0.58), 0.021, kHaft);
    for (const double side : kSides) {
        mesh.plate(
            {{0, 0.44}, {side * 0.16, 0.33}, {side * 0.2, 0.47}, {side * 0.16, 0.61}, {0, 0.5}},
            0.016, kBlade);
    }
}

void crossbow(Mesh& mesh) {
    mesh.beam(up(-0.14), up(0.34), 0.022, kHaft);
    for (const double side : kSides) {
        const Vec3 tip{0, side * 0.23, 0.2};
        mesh.limb(up(0.31), {0, side * 0.12, 0.28}, 0.02, 0.019, kBlade);
        mesh.cone({0, side * 0.12, 0.28}, tip, 0.019, 0.013, kBlade);
        mesh.rod(tip, up(0.07), 0.006, kLinen);
    }
}

void crook(Mesh& mesh) {
    mesh.rod(up(-0.46), up(0.52), 0.017, kHaft);
    mesh.arc({0.07, 0, 0.52}, 0.07, -70, 180, 0.018, kGold);
}

void sceptre(Mesh& mesh) {
    mesh.rod(up(-0.08), up(0.28), 0.016, kGold);
    mesh.ball(up(0.3), 0.045, kGold);
    mesh.ball(up(0.35), 0.022, kRed);
}

void axe(Mesh& mesh) {
    mesh.rod(up(-0.12), up(0.38), 0.017, kAsh);
    mesh.plate({{-0.03, 0.3}, {0.12, 0.25}, {0.135, 0.33}, {0.12, 0.41}, {-0.03, 0.36}}, 0.015,
               kSteel);
}

void pick(Mesh& mesh) {
    mesh.rod(up(-0.12), up(0.39), 0.017, kAsh);
    for (const double side : kSides) {
        mesh.cone(up(0.37), {side * 0.19, 0, 0.32}, 0.03, 0.006, kSteel);
    }
}

void hoe(Mesh& mesh) {
    mesh.rod(up(-0.2), up(0.56), 0.016, kAsh);
    mesh.box({0.05, 0, 0.54}, {0.065, 0.05}, 0.022, kSteel);
}

void mallet(Mesh& mesh) {
    mesh.rod(up(-0.05), up(0.26), 0.017, kAsh);
    mesh.rod({-0.075, 0, 0.26}, {0.075, 0, 0.26}, 0.048, kSteel);
}

void knife(Mesh& mesh) {
    mesh.rod(up(-0.05), up(0.05), 0.017, kBoot);
    mesh.egg(up(0.13), {0.03, 0.014, 0.11}, kBlade);
}

void arrow(Mesh& mesh) {
    mesh.rod({}, up(0.42), 0.01, flat(0xe8d0a0));
    mesh.cone(up(0.4), up(0.49), 0.024, 0.002, kSteel);
    mesh.cone({}, up(0.11), 0.028, 0.008, kLinen);
}

void bow(Mesh& mesh, double span, double draw) {
    constexpr int kHalfSegments = 3;
    const double bend = span * (draw > 0 ? 0.23 : 0.15);
    const auto point = [&](double t) { return Vec3{0.02 - bend * t * t, 0, span / 2 * t}; };
    const Vec3 nock{draw > 0 ? -draw : point(1).x, 0, 0};
    for (const double side : kSides) {
        for (int i = 0; i < kHalfSegments; ++i) {
            mesh.cone(point(side * i / kHalfSegments), point(side * (i + 1) / kHalfSegments),
                      0.023 - 0.003 * i, 0.02 - 0.003 * i, flat(0xd8a454));
        }
        mesh.rod(point(side), nock, 0.005, kLinen);
    }
    if (draw > 0) {
        mesh.with(aim(nock, {1, 0, 0}), [&] { arrow(mesh); });
    }
}

void round_shield(Mesh& mesh) {
    mesh.rod({}, {0.02, 0, 0}, 0.15, kLinen);
    mesh.egg({0.02, 0, 0}, {0.026, 0.125, 0.125}, kPlayer);
    mesh.ball({0.03, 0, 0}, 0.04, kSteel);
}

void kite_shield(Mesh& mesh) {
    shield_face(mesh, 1.05, 0.012, kSteel);
    shield_face(mesh, 0.9, 0.018, kPlayer);
    mesh.box(up(-0.2), {0.021, 0.02}, 0.36, kLinen);
    mesh.box(up(0.03), {0.021, 0.115}, 0.04, kLinen);
}

void wicker_shield(Mesh& mesh) {
    mesh.egg({}, {0.03, 0.125, 0.22}, {Finish::Wood, 0xd0ac60});
    mesh.egg({}, {0.036, 0.04, 0.215}, kPlayer);
}

void pavise(Mesh& mesh) {
    mesh.with(turn(90), [&] {
        mesh.plate(
            {{-0.21, -0.36}, {0.21, -0.36}, {0.2, 0.3}, {0.1, 0.38}, {-0.1, 0.38}, {-0.2, 0.3}},
            0.014, kLinen);
        mesh.plate({{-0.175, -0.325},
                    {0.175, -0.325},
                    {0.165, 0.28},
                    {0.09, 0.345},
                    {-0.09, 0.345},
                    {-0.165, 0.28}},
                   0.02, kPlayer);
    });
    mesh.box({0.015, 0, -0.36}, {0.025, 0.04}, 0.74, kLinen);
}

void kettle_hat(Mesh& mesh) {
    mesh.egg({-0.01, 0, 0.055}, {0.086, 0.086, 0.072}, kSteel);
    mesh.cone({-0.01, 0, 0.04}, {-0.01, 0, 0.07}, 0.122, 0.08, kSteel);
}

void nasal_helm(Mesh& mesh) {
    mesh.egg({-0.008, 0, 0.045}, {0.088, 0.088, 0.06}, kSteel);
    mesh.cone({-0.008, 0, 0.06}, {-0.008, 0, 0.17}, 0.082, 0.006, kSteel);
    mesh.box({0.083, 0, -0.025}, {0.01, 0.011}, 0.07, kSteel);
}

void great_helm(Mesh& mesh) {
    mesh.cone(up(-0.075), up(0.075), 0.098, 0.09, kSteel);
    mesh.egg(up(0.075), {0.09, 0.09, 0.04}, kSteel);
    mesh.egg({0.035, 0, 0.018}, {0.068, 0.082, 0.017}, kDark);
    mesh.egg({-0.04, 0, 0.16}, {0.1, 0.032, 0.06}, kPlayer);
}

void horned_helm(Mesh& mesh) {
    mesh.egg({-0.008, 0, 0.05}, {0.088, 0.088, 0.068}, kIron);
    for (const double side : kSides) {
        const Vec3 bend{0, side * 0.15, 0.09};
        mesh.limb({0, side * 0.07, 0.06}, bend, 0.028, 0.024, kBone);
        mesh.cone(bend, {0.02, side * 0.16, 0.2}, 0.024, 0.005, kBone);
    }
}

void straw_hat(Mesh& mesh) {
    mesh.cone({-0.02, 0, 0.05}, {-0.03, 0, 0.135}, 0.15, 0.02, kStraw);
}

void crown(Mesh& mesh) {
    mesh.cone(up(0.045), up(0.1), 0.085, 0.095, kGold);
    mesh.egg(up(0.1), {0.07, 0.07, 0.035}, kRed);
    for (int i = 0; i < 6; ++i) {
        mesh.cone(around(i * 60, 0.075, 0.09), around(i * 60, 0.105, 0.185), 0.03, 0.008, kGold);
    }
}

void hood(Mesh& mesh, const Material& cloth) {
    mesh.egg({-0.028, 0, 0.018}, {0.092, 0.097, 0.098}, cloth);
    mesh.cone({-0.04, 0, 0.05}, {-0.14, 0, 0.13}, 0.07, 0.01, cloth);
    mesh.egg({-0.012, 0, -0.105}, {0.11, 0.155, 0.055}, cloth);
}

void beard(Mesh& mesh, const Material& hair) {
    mesh.egg({0.052, 0, -0.068}, {0.048, 0.06, 0.058}, hair);
}

void quiver(Mesh& mesh) {
    mesh.rod({-0.12, -0.04, 0.08}, {-0.13, 0.08, 0.38}, 0.04, kLeather);
    mesh.cone({-0.13, 0.08, 0.38}, {-0.135, 0.11, 0.47}, 0.03, 0.048, kLinen);
}

void pauldrons(Mesh& mesh) {
    for (const double side : kSides) {
        mesh.egg({0, side * 0.135, 0.295}, {0.068, 0.066, 0.055}, kSteel);
    }
}

void cloak(Mesh& mesh, const Material& cloth, double drop) {
    mesh.with(at({-0.065, 0, 0.33}) * pitch(9) * stretch({0.45, 1, 1}),
              [&] { mesh.cone(up(-drop), {}, 0.2, 0.13, cloth); });
}

void basket(Mesh& mesh) {
    mesh.cone({}, up(0.13), 0.085, 0.125, {Finish::Wood, 0xc09c58});
    mesh.rod(up(0.115), up(0.135), 0.13, kHaft);
}

void wheel(Mesh& mesh, double radius) {
    mesh.arc({}, radius * 0.86, 0, 360, radius * 0.16, kBeam);
    for (int spoke = 0; spoke < 3; ++spoke) {
        const Vec3 end = pitch(spoke * 60).point(up(radius * 0.85));
        mesh.rod(-end, end, radius * 0.1, kAsh);
    }
    mesh.rod({0, -radius * 0.25, 0}, {0, radius * 0.25, 0}, radius * 0.24, kIron);
}

} // namespace cohort::baker
