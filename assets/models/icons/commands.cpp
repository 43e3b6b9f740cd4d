#include "assets/models/buildings/kit.hpp"
#include "assets/models/icons/icon.hpp"
#include "assets/models/units/gear.hpp"

namespace cohort::baker {
namespace {

constexpr Material kGo = flat(0x58a838);

/// A broad arrow through `centre`, turned clockwise from pointing right.
void pointer(Mesh& mesh, Vec3 centre, double degrees, double size, const Material& material) {
    mesh.with(at(centre) * pitch(degrees) * scale(size), [&] {
        mesh.plate({{0.02, 0.38}, {0.5, 0}, {0.02, -0.38}}, 0.07, material);
        mesh.box({-0.22, 0, -0.15}, {0.26, 0.07}, 0.3, material);
    });
}

void crossed(Mesh& mesh, void (*first)(Mesh&), void (*second)(Mesh&)) {
    brandished(mesh, first, 42);
    mesh.with(at({0, 0.06, 0}), [&] { brandished(mesh, second, -42); });
}

void sword_and_pointer(Mesh& mesh) {
    brandished(mesh, sword, 42);
    pointer(mesh, {0.08, 0.1, -0.17}, 0, 0.42, kRed);
}

void to_and_fro(Mesh& mesh) {
    pointer(mesh, {0.12, 0, 0.3}, 0, 0.85, kGold);
    pointer(mesh, {-0.12, 0, -0.3}, 180, 0.85, kBlade.times(0.6));
}

void raised_hand(Mesh& mesh) {
    mesh.egg({}, {0.2, 0.08, 0.22}, kSkin);
    for (int finger = 0; finger < 4; ++finger) {
        const double x = finger - 1.5;
        mesh.limb({x * 0.09, 0, 0.08}, {x * 0.125, 0, 0.48 - std::abs(x) * 0.07}, 0.055, 0.046,
                  kSkin);
    }
    mesh.limb({-0.12, 0, -0.08}, {-0.33, 0, 0.1}, 0.07, 0.048, kSkin);
    mesh.box(up(-0.32), {0.15, 0.08}, 0.14, kRed);
}

void doorway(Mesh& mesh, double pointer_degrees, const Material& colour) {
    arch(mesh, {0.18, 0, -0.38}, 0.24, 0.46, kDark);
    pointer(mesh, {-0.12, 0.14, -0.08}, pointer_degrees, 0.66, colour);
}

void town_bell(Mesh& mesh) {
    mesh.with(pitch(14), [&] {
        mesh.limb(up(0.2), up(0.02), 0.18, 0.215, kGold);
        mesh.cone(up(-0.24), {}, 0.34, 0.21, kGold);
        mesh.ball({0.05, 0, -0.32}, 0.08, kIron);
        mesh.arc(up(0.41), 0.06, 0, 360, 0.025, kIron);
    });
}

void skull(Mesh& mesh) {
    mesh.egg({}, {0.3, 0.24, 0.28}, kBone.times(0.8));
    for (const double side : kSides) {
        mesh.egg({side * 0.115, 0.18, -0.03}, {0.085, 0.06, 0.085}, kDark);
    }
    mesh.egg({0, 0.19, -0.15}, {0.03, 0.03, 0.05}, kDark);
    for (int tooth = 0; tooth < 4; ++tooth) {
        const double x = (tooth - 1.5) * 0.08;
        mesh.limb({x, 0.1, -0.2}, {x, 0.12, -0.32}, 0.045, 0.036, kBone.times(0.8));
    }
}

void hammer_and_anvil(Mesh& mesh) {
    anvil(mesh, {});
    mesh.with(at({-0.19, 0.02, 0.46}) * pitch(100) * scale(0.85), [&] { mallet(mesh); });
}

void builders_mark(Mesh& mesh) {
    mesh.with(at({0.24, 0.25, -0.12}) * scale(1.35), [&] { brandished(mesh, mallet, -35, 1.2); });
}

void cottage_and_hammer(Mesh& mesh) {
    mesh.box(up(-0.35), {0.27, 0.1}, 0.4, kPlaster.times(0.8));
    mesh.plate({{-0.4, 0.02}, {0, 0.4}, {0.4, 0.02}}, 0.14, flat(0xb05c34));
    mesh.box({-0.08, 0.02, -0.35}, {0.075, 0.1}, 0.25, kBeam);
    builders_mark(mesh);
}

void shield_and_hammer(Mesh& mesh) {
    mesh.with(at({-0.05, 0, 0.04}) * scale(1.7), [&] { heraldic_shield(mesh); });
    builders_mark(mesh);
}

void trade(Mesh& mesh, double pointer_degrees, const Material& colour) {
    coin(mesh, {-0.12, 0, 0.08}, 0.34);
    pointer(mesh, {0.22, 0.16, -0.08}, pointer_degrees, 0.62, colour);
}

void dozing_villager(Mesh& mesh) {
    mesh.egg(up(-0.2), {0.17, 0.1, 0.14}, kPlayer);
    mesh.with(pitch(-16) * scale(1.5) * turn(90), [&] {
        mesh.ball({}, 0.08, kSkin);
        straw_hat(mesh);
    });
    for (const auto& [centre, size] :
         {std::pair{Vec3{0.25, 0.1, 0}, 0.045}, {{0.3, 0.1, 0.2}, 0.07}}) {
        mesh.with(at(centre) * scale(size), [&] {
            mesh.limb({-1, 0, 1}, {1, 0, 1}, 0.3, 0.3, kBone);
            mesh.rod({1, 0, 1}, {-1, 0, -1}, 0.3, kBone);
            mesh.limb({-1, 0, -1}, {1, 0, -1}, 0.3, 0.3, kBone);
        });
    }
}

void planted_sword(Mesh& mesh) {
    Dice dice{5};
    mesh.with(at(up(0.42)) * pitch(180) * stretch({1.7, 1.7, 1}), [&] { sword(mesh); });
    mesh.rock(up(-0.08), {0.26, 0.2, 0.15}, kGreyRock, dice);
}

void white_flag(Mesh& mesh) {
    mesh.with(pitch(12), [&] {
        mesh.limb(up(-0.4), up(0.4), 0.025, 0.025, kAsh);
        for (int fold = 0; fold < 12; ++fold) {
            const Vec3 foot{0.04 + fold * 0.042, 0.04 * sin_degrees(fold * 50),
                            0.025 * cos_degrees(fold * 50)};
            mesh.rod(foot, foot + up(0.34), 0.04, kBone);
        }
    });
}

} // namespace

void add_command_icons(Icons& icons) {
    icons.insert(icons.end(),
                 {emblem("move", [](Mesh& mesh) { pointer(mesh, {}, -35, 1, kGo); }),
                  emblem("back", [](Mesh& mesh) { pointer(mesh, {}, 180, 1, kGold); }),
                  emblem("swords", [](Mesh& mesh) { crossed(mesh, sword, sword); }),
                  emblem("enter", [](Mesh& mesh) { doorway(mesh, 0, kGo); }),
                  emblem("leave", [](Mesh& mesh) { doorway(mesh, 180, kGold); }),
                  emblem("buy", [](Mesh& mesh) { trade(mesh, -90, kGo); }),
                  emblem("sell", [](Mesh& mesh) { trade(mesh, 90, kRed); }),
                  emblem("attack_move", sword_and_pointer), emblem("patrol", to_and_fro),
                  emblem("hand", raised_hand), emblem("bell", town_bell), emblem("skull", skull),
                  emblem("repair", hammer_and_anvil), emblem("build_economy", cottage_and_hammer),
                  emblem("build_military", shield_and_hammer),
                  emblem("idle_villager", dozing_villager), emblem("stand_ground", planted_sword),
                  emblem("peace", white_flag)});
}

} // namespace cohort::baker
