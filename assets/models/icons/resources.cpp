#include "assets/models/buildings/kit.hpp"
#include "assets/models/icons/icon.hpp"

namespace cohort::baker {
namespace {

void ham(Mesh& mesh) {
    mesh.with(pitch(48), [&] {
        mesh.limb(up(-0.12), up(0.2), 0.25, 0.1, metal(0xb04428));
        mesh.rod({}, up(0.45), 0.045, kBone);
        for (const double side : kSides) {
            mesh.ball({side * 0.05, 0, 0.47}, 0.062, kBone);
        }
    });
}

void timber_stack(Mesh& mesh) {
    for (const Vec3 middle : {Vec3{-0.125, 0, 0}, Vec3{0.125, 0, 0}, up(0.21)}) {
        const Vec3 along{0, 0.26, 0};
        mesh.rod(middle - along, middle + along, 0.125, kTimber);
        mesh.rod(middle, middle + along * 1.02, 0.1, kCutWood);
        mesh.arc(middle + along * 1.02, 0.05, 0, 360, 0.008, kAsh.times(0.6));
    }
}

void ingots(Mesh& mesh) {
    for (const Vec3 base : {Vec3{0, -0.135, 0}, Vec3{0, 0.135, 0}, up(0.15)}) {
        mesh.taper(base, {0.27, 0.125}, {0.23, 0.085}, 0.15, kGold.times(1.15));
    }
}

void ashlars(Mesh& mesh) {
    constexpr Material kDressed{Finish::Rock, 0x989ca0};
    for (const Vec3 base : {Vec3{0, -0.15, 0}, Vec3{0.04, 0.15, 0}, Vec3{-0.02, 0, 0.22}}) {
        mesh.box(base, {0.2, 0.135}, 0.19, kDressed);
        mesh.taper(base + up(0.19), {0.2, 0.135}, {0.175, 0.11}, 0.025, kDressed);
    }
}

void townsfolk(Mesh& mesh) {
    for (const Vec3 spot : {Vec3{-0.2, -0.2, 0.05}, Vec3{0.2, -0.2, 0.05}, Vec3{}}) {
        mesh.limb(spot - up(0.1), spot, 0.16, 0.14, spot.y < 0 ? kLinen : kPlayer);
        mesh.ball(spot + up(0.23), 0.105, kSkin);
        mesh.ball(spot + Vec3{0, -0.03, 0.26}, 0.105, kHair);
    }
}

void age_medal(Mesh& mesh, int age) {
    constexpr std::array kRims{kBronze, kBlade, kGold};
    const Material& rim = kRims[age - 1];
    mesh.egg({}, {0.5, 0.05, 0.5}, kPlayerDark);
    mesh.arc({}, 0.5, 0, 360, 0.055, rim);
    for (int i = 0; i < age; ++i) {
        const double x = (i - (age - 1) / 2.0) * 0.19;
        mesh.rod({x, 0.06, -0.24}, {x, 0.06, 0.24}, 0.055, rim);
    }
    for (const double z : {-0.28, 0.22}) {
        mesh.box({0, 0.06, z}, {0.04 + 0.09 * age, 0.06}, 0.06, rim);
    }
}

} // namespace

void add_resource_icons(Icons& icons) {
    icons.insert(icons.end(),
                 {emblem("food", ham), still_life("wood", timber_stack), still_life("gold", ingots),
                  still_life("stone", ashlars), emblem("person", townsfolk)});
    for (const int age : {1, 2, 3}) {
        icons.push_back(
            emblem("age_" + std::to_string(age), [age](Mesh& mesh) { age_medal(mesh, age); }));
    }
}

} // namespace cohort::baker
