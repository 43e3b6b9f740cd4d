#include "assets/models/units/beast.hpp"

namespace cohort::baker {
namespace {

constexpr Material kMane = flat(0x2a1e16);

constexpr Keys<Gait> kGallop{{
    {{{{50, 15}, {25, 70}, {-40, -5}, {-20, 30}}}, -3, -4, 0.02},
    {{{{0, 0}, {35, 10}, {5, 60}, {-25, 45}}}, 2, 4, 0},
    {{{{-30, 20}, {5, 5}, {35, 50}, {20, 65}}}, 4, 9, 0.01},
    {{{{38, 70}, {-12, 20}, {-5, 5}, {20, 15}}}, -3, 0, 0},
}};

double back_height(const Beast& beast) {
    return beast.leg_bone * 2 + beast.barrel.z * 0.52;
}

void build_body(Mesh& mesh, const Beast& beast, const Gait& gait, const Burden& burden) {
    const auto [long_radius, width, depth] = beast.barrel;
    mesh.egg({}, beast.barrel, beast.coat);
    for (const double end : kSides) {
        mesh.egg({end * long_radius * 0.63, 0, 0.02}, {depth, width * 1.06, depth}, beast.coat);
        for (const double side : kSides) {
            const Leg leg = gait.legs[(end > 0 ? 0 : 2) + (side > 0 ? 1 : 0)];
            const Vec3 hip{end * long_radius * 0.7, side * width * 0.57, -depth * 0.36};
            const Vec3 knee = hip + bone(leg.hip, beast.leg_bone);
            const Vec3 hoof = knee + bone(leg.hip - leg.knee, beast.leg_bone);
            mesh.limb(hip, knee, beast.leg_radius * 2.4, beast.leg_radius * 1.15, beast.coat);
            mesh.cone(knee, hoof, beast.leg_radius, beast.leg_radius * 0.9, beast.coat.times(0.7));
            mesh.ball(hoof, beast.leg_radius * 1.2, kMane);
        }
    }
    mesh.with(at({long_radius * 0.72, 0, depth * 0.4}) * pitch(gait.nod),
              [&] { beast.head(mesh, beast.coat); });
    beast.trim(mesh, beast.coat);
    if (burden) {
        burden();
    }
}

void horse_head(Mesh& mesh, const Material& coat) {
    mesh.limb({}, {0.21, 0, 0.28}, 0.125, 0.07, coat);
    mesh.limb({0.23, 0, 0.29}, {0.4, 0, 0.15}, 0.076, 0.046, coat);
    mesh.egg_along({0.345, 0, 0.255}, {0.17, 0, -0.14}, {0.022, 0.022, 0.08}, kLinen);
    mesh.limb({-0.07, 0, 0.12}, {0.17, 0, 0.35}, 0.036, 0.035, kMane);
    mesh.rod({0.345, 0, 0.195}, {0.362, 0, 0.181}, 0.06, kBoot);
    for (const double side : kSides) {
        mesh.cone({0.2, side * 0.042, 0.33}, {0.19, side * 0.052, 0.43}, 0.025, 0.005, coat);
        mesh.ball({0.275, side * 0.06, 0.285}, 0.014, kDark);
        mesh.rod({0.35, side * 0.055, 0.18}, {-0.1, side * 0.1, 0.22}, 0.007, kBoot);
    }
}

void horse_tail(Mesh& mesh, const Material& /*coat*/) {
    mesh.limb({-0.4, 0, 0.1}, {-0.51, 0, 0.04}, 0.03, 0.05, kMane);
    mesh.cone({-0.51, 0, 0.04}, {-0.59, 0, -0.24}, 0.05, 0.015, kMane);
}

void camel_head(Mesh& mesh, const Material& coat) {
    mesh.limb({0, 0, -0.04}, {0.27, 0, -0.04}, 0.115, 0.075, coat);
    mesh.limb({0.27, 0, -0.04}, {0.38, 0, 0.3}, 0.075, 0.055, coat);
    mesh.limb({0.39, 0, 0.33}, {0.54, 0, 0.31}, 0.068, 0.044, coat);
    mesh.rod({0.47, 0, 0.32}, {0.495, 0, 0.317}, 0.058, kPlayer);
    for (const double side : kSides) {
        mesh.ball({0.35, side * 0.055, 0.39}, 0.022, coat.times(0.6));
        mesh.ball({0.43, side * 0.052, 0.355}, 0.013, kDark);
    }
}

void camel_hump(Mesh& mesh, const Material& coat) {
    mesh.egg({-0.03, 0, 0.12}, {0.23, 0.135, 0.18}, coat);
    mesh.cone({-0.38, 0, 0.06}, {-0.45, 0, -0.2}, 0.025, 0.018, coat.times(0.6));
}

} // namespace

Gait resting(double phase) {
    return {.nod = 4 + 4 * sin_degrees(phase * 360)};
}

Gait galloping(double phase) {
    return pose_at(kGallop, phase);
}

void build_beast(Mesh& mesh, const Beast& beast, const Gait& gait, const Burden& burden) {
    mesh.with(at(up(back_height(beast) + gait.lift)) * pitch(gait.rock),
              [&] { build_body(mesh, beast, gait, burden); });
}

void build_dying_beast(Mesh& mesh, const Beast& beast, double progress, const Burden& burden) {
    const double over = toppled(progress);
    const double fold = smoothstep(0, 0.6, progress) - 0.5 * over;
    const Gait gait{{{{50 * fold, 110 * fold},
                      {30 * fold, 80 * fold},
                      {-30 * fold, -60 * fold},
                      {20 * fold, -30 * fold}}},
                    0,
                    mix(-22.0, 40.0, progress)};
    const double height =
        mix(back_height(beast), beast.barrel.y * 0.9, smoothstep(0, 0.85, progress));
    mesh.with(at(up(height)) * roll(88 * over) * pitch(14 * fold * (1 - over)),
              [&] { build_body(mesh, beast, gait, burden); });
}

Beast horse(std::uint32_t coat) {
    return {flat(coat), {0.38, 0.15, 0.165}, 0.255, 0.031, horse_head, horse_tail};
}

Beast camel() {
    return {flat(0xc89c5c), {0.36, 0.155, 0.17}, 0.31, 0.03, camel_head, camel_hump};
}

} // namespace cohort::baker
