#include "assets/models/buildings/kit.hpp"

namespace cohort::baker {

void flag(Mesh& mesh, Vec3 base, double height, double ripple_phase) {
    constexpr int kStrips = 10;
    constexpr double kStripWidth = 0.045;
    mesh.rod(base, base + up(height), 0.018, kBeam);
    mesh.ball(base + up(height), 0.035, kGold);
    Transform strip = at(base + up(height - 0.3)) * turn(-30);
    for (int i = 0; i < kStrips; ++i) {
        const Transform waved = strip * turn(38 * cos_degrees(i * 52 - ripple_phase * 360));
        mesh.with(waved, [&] {
            mesh.box({kStripWidth / 2, 0, i * 0.003}, {kStripWidth * 0.6, 0.006}, 0.26 - i * 0.012,
                     kPlayer);
        });
        strip.origin = waved.point({kStripWidth, 0, 0});
    }
}

void chimney(Mesh& mesh, Vec3 base, double half_width, double height) {
    const Vec3 top = base + up(height);
    mesh.box(base, {half_width, half_width}, height, kMasonry);
    mesh.box(top, {half_width + 0.025, half_width + 0.025}, 0.05, kTrim);
    mesh.box(top, {half_width - 0.035, half_width - 0.035}, 0.055, kDark);
}

void barrel(Mesh& mesh, Vec3 base) {
    mesh.cone(base, base + up(0.13), 0.09, 0.11, kLog);
    mesh.cone(base + up(0.13), base + up(0.26), 0.11, 0.09, kTimber);
    for (const double z : {0.05, 0.19}) {
        mesh.rod(base + up(z), base + up(z + 0.025), 0.108, kIron);
    }
}

void crate(Mesh& mesh, Vec3 base) {
    mesh.box(base, {0.12, 0.12}, 0.22, kPlanks.times(1.3));
    for (const double z : {0.0, 0.18}) {
        mesh.box(base + up(z), {0.128, 0.128}, 0.035, kBeam);
    }
}

void sacks(Mesh& mesh, Vec3 base) {
    for (const Vec3 offset : {Vec3{-0.1, -0.05, 0}, Vec3{0.09, -0.03, 0}, Vec3{0, 0.12, 0}}) {
        mesh.egg(base + offset + up(0.1), {0.1, 0.1, 0.125}, kLinen.times(0.8));
        mesh.cone(base + offset + up(0.2), base + offset + up(0.27), 0.02, 0.045,
                  kLinen.times(0.7));
    }
}

void log_pile(Mesh& mesh, Vec3 base, int width, double half_length) {
    Dice dice{width};
    for (int layer = 0; layer < std::min(width, 3); ++layer) {
        for (int i = 0; i < width - layer; ++i) {
            const Vec3 middle = base + Vec3{(i + (layer - width + 1) * 0.5) * 0.13,
                                            dice.spread(0.03), 0.065 + layer * 0.11};
            mesh.rod(middle - Vec3{0, half_length, 0}, middle + Vec3{0, half_length, 0}, 0.066,
                     kLog);
            mesh.rod(middle, middle + Vec3{0, half_length + 0.005, 0}, 0.05, kCutWood);
        }
    }
}

void haystack(Mesh& mesh, Vec3 base, double radius) {
    constexpr Material kHay{Finish::Thatch, 0xd8bc60};
    mesh.egg(base + up(radius * 0.3), {radius, radius, radius * 1.2}, kHay);
    mesh.rod(base, base + up(radius * 1.9), 0.015, kBeam);
}

void anvil(Mesh& mesh, Vec3 base) {
    mesh.rod(base, base + up(0.15), 0.11, kLog);
    mesh.taper(base + up(0.15), {0.09, 0.06}, {0.04, 0.035}, 0.07, kIron);
    mesh.taper(base + up(0.22), {0.06, 0.04}, {0.12, 0.055}, 0.07, kSteel);
    mesh.cone(base + Vec3{0.1, 0, 0.255}, base + Vec3{0.25, 0, 0.28}, 0.04, 0.006, kSteel);
}

void target(Mesh& mesh, Vec3 base) {
    constexpr std::array kRings{kStraw, kPlayer, kLinen, kRed};
    mesh.with(aim(base + up(0.42), {0.6, 1, 0.35}), [&] {
        double ring = 0;
        for (const Material& colour : kRings) {
            mesh.rod({}, up(0.05 + ring * 0.004), 0.23 - ring * 0.055, colour);
            ++ring;
        }
    });
    for (const Vec3 foot : {Vec3{-0.16, 0.12, 0}, Vec3{0.17, -0.05, 0}, Vec3{-0.13, -0.2, 0}}) {
        mesh.rod(base + foot, base + Vec3{-0.02, -0.04, 0.5}, 0.022, kBeam);
    }
}

void fence(Mesh& mesh, Vec3 from, Vec3 to) {
    const int bays = static_cast<int>(length(to - from) / 0.35) + 1;
    for (int i = 0; i <= bays; ++i) {
        const Vec3 post = mix(from, to, 1.0 * i / bays);
        mesh.rod(post, post + up(0.3), 0.025, kLog);
    }
    for (const double z : {0.11, 0.23}) {
        mesh.rod(from + up(z), to + up(z), 0.017, kAsh);
    }
}

void stakes(Mesh& mesh, Vec3 from, Vec3 to, double height, double radius) {
    const auto count = static_cast<int>(std::ceil(length(to - from) / (radius * 2)));
    Dice dice{count};
    for (int i = 0; i < count; ++i) {
        const Vec3 foot = mix(from, to, (i + 0.5) / count);
        const Vec3 top = foot + up(height * dice.between(0.88, 1.08));
        mesh.rod(foot, top, radius, kLog.times(dice.between(0.9, 1.5)));
        mesh.cone(top, top + up(radius * 2.3), radius, 0.005, kAsh);
    }
}

} // namespace cohort::baker
