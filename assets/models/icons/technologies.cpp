#include "assets/models/buildings/flames.hpp"
#include "assets/models/buildings/kit.hpp"
#include "assets/models/icons/icon.hpp"
#include "assets/models/units/gear.hpp"

namespace cohort::baker {
namespace {

ClipPlan held_emblem(std::string name, void (*thing)(Mesh&), double girth) {
    return emblem(std::move(name), [=](Mesh& mesh) { brandished(mesh, thing, 38, girth); });
}

void spearhead(Mesh& mesh) {
    mesh.rod(up(-0.15), up(0.3), 0.02, kAsh);
    mesh.cone(up(0.2), up(0.32), 0.028, 0.018, kGold);
    mesh.plate({{0, 0.28}, {0.06, 0.38}, {0, 0.64}, {-0.06, 0.38}}, 0.006, kSteel);
    mesh.cone(up(0.3), up(0.62), 0.018, 0.003, kBlade);
}

void fletched_arrow(Mesh& mesh) {
    mesh.rod({}, up(0.5), 0.013, kAsh);
    mesh.plate({{-0.06, 0.46}, {0, 0.64}, {0.06, 0.46}}, 0.014, kSteel);
    for (const double side : kSides) {
        mesh.plate({{0, 0.03}, {side * 0.055, -0.03}, {side * 0.055, 0.11}, {0, 0.19}}, 0.006,
                   kRed);
    }
}

void plumed_helmet(Mesh& mesh) {
    mesh.with(turn(55), [&] { great_helm(mesh); });
}

void drawn_bow(Mesh& mesh) {
    mesh.with(pitch(-45) * stretch({1.25, 1.25, 1}), [&] { bow(mesh, 0.8, 0.3); });
}

void horseshoe(Mesh& mesh) {
    mesh.with(stretch({1, 0.5, 1.12}), [&] {
        mesh.arc({}, 0.3, -55, 235, 0.085, kSteel);
        for (int nail = 0; nail < 6; ++nail) {
            mesh.ball(pitch(nail * 48 - 120).point({0, 0.075, 0.3}), 0.025, kDark);
        }
    });
}

void sheaf(Mesh& mesh) {
    for (int stalk = -2; stalk <= 2; ++stalk) {
        mesh.with(pitch(stalk * 17), [&] {
            mesh.rod(up(-0.25), up(0.25), 0.016, kStraw);
            for (int grain = 0; grain < 8; ++grain) {
                const double side = kSides[grain % 2];
                mesh.egg_along({side * 0.024, 0, 0.24 + grain * 0.03}, {side * 0.5, 0, 1},
                               {0.022, 0.022, 0.045}, flat(0xe4b444));
            }
        });
    }
    mesh.egg({}, {0.06, 0.05, 0.035}, kRed);
}

void fruit_basket(Mesh& mesh) {
    basket(mesh);
    mesh.with(turn(-45), [&] { mesh.arc(up(0.13), 0.12, 0, 180, 0.011, kAsh); });
    for (int i = 0; i < 7; ++i) {
        mesh.ball(around(i * 60, i == 0 ? 0 : 0.07, 0.145), 0.037, metal(0xd03028));
    }
}

void cog(Mesh& mesh) {
    mesh.with(stretch({1, 0.6, 1}), [&] { mesh.arc({}, 0.25, 0, 360, 0.11, kSteel); });
    for (int tooth = 0; tooth < 8; ++tooth) {
        mesh.with(pitch(tooth * 45),
                  [&] { mesh.taper(up(0.3), {0.085, 0.05}, {0.055, 0.05}, 0.17, kSteel); });
    }
}

void riding_boot(Mesh& mesh) {
    constexpr Material kTan = flat(0x9c6434);
    mesh.cone({}, up(0.45), 0.11, 0.14, kTan);
    mesh.cone(up(0.36), up(0.5), 0.15, 0.17, kAsh);
    mesh.limb({}, {0.28, 0, -0.035}, 0.12, 0.08, kTan);
    mesh.box({0.12, 0, -0.14}, {0.25, 0.1}, 0.045, kBoot);
    mesh.rod(up(0.1), up(0.14), 0.125, kGold);
}

void watchful_eye(Mesh& mesh) {
    mesh.egg({}, {0.46, 0.1, 0.24}, kBone);
    mesh.egg({0, 0.06, 0}, {0.2, 0.07, 0.2}, metal(0x3884b0));
    mesh.egg({0, 0.1, 0}, {0.1, 0.045, 0.1}, kDark);
    mesh.arc({0, 0.04, -0.36}, 0.6, 37, 143, 0.04, kGold);
    mesh.arc({0, 0.04, 0.36}, 0.6, 217, 323, 0.04, kGold);
}

void heart(Mesh& mesh) {
    mesh.with(stretch({1, 0.5, 1}), [&] {
        for (const double side : kSides) {
            mesh.limb({side * 0.17, 0, 0.14}, up(-0.32), 0.215, 0.03, metal(0xd02830));
        }
    });
}

void book(Mesh& mesh) {
    mesh.box({0.015, 0, -0.33}, {0.26, 0.07}, 0.66, kBone);
    for (const double side : kSides) {
        mesh.box({0, side * 0.08, -0.35}, {0.28, 0.018}, 0.7, flat(0x8c2c24));
        mesh.box({0.22, 0.02, side * 0.19 - 0.035}, {0.07, 0.09}, 0.07, kGold);
    }
    mesh.rod({-0.27, 0, -0.35}, {-0.27, 0, 0.35}, 0.1, flat(0x74241c));
    coin(mesh, {0, 0.09, 0}, 0.13);
}

void keep_tower(Mesh& mesh) {
    const Block shaft{{}, {0.3, 0.3}, 0.85};
    solid(mesh, shaft, kMasonry);
    battlements(mesh, shaft);
    mesh.with(shaft.left_wall(), [&] { arch(mesh, {}, 0.1, 0.25, kDark); });
    mesh.with(shaft.right_wall(), [&] { slit(mesh, 0, 0.35); });
}

void rampart(Mesh& mesh) {
    mesh.box({}, {0.5, 0.12}, 0.55, kMasonry.times(0.8));
    for (const double x : {-0.39, 0.0, 0.39}) {
        mesh.box({x, 0, 0.55}, {0.11, 0.12}, 0.2, kMasonry.times(0.8));
    }
}

void balance(Mesh& mesh) {
    mesh.cone(up(-0.4), up(-0.3), 0.2, 0.04, kGold);
    mesh.limb(up(-0.35), up(0.36), 0.035, 0.035, kGold);
    mesh.limb({-0.33, 0, 0.28}, {0.33, 0, 0.28}, 0.03, 0.03, kGold);
    for (const double side : kSides) {
        const Vec3 pan{side * 0.33, 0, -0.08};
        mesh.cone(pan - up(0.08), pan, 0.07, 0.16, kBronze);
        for (const double chain : kSides) {
            mesh.rod(pan + Vec3{chain * 0.14, 0, 0}, pan + up(0.36), 0.012, kBlade);
        }
    }
}

void royal_crown(Mesh& mesh) {
    mesh.with(roll(-14), [&] { crown(mesh); });
}

} // namespace

void add_technology_icons(Icons& icons) {
    icons.insert(icons.end(), {held_emblem("sword", sword, 1.6),
                               held_emblem("spear", spearhead, 1.6),
                               held_emblem("arrow", fletched_arrow, 1.4),
                               held_emblem("axe", axe, 1.3),
                               held_emblem("pick", pick, 1.25),
                               held_emblem("hammer", mallet, 1.3),
                               emblem("shield", heraldic_shield),
                               emblem("helmet", plumed_helmet),
                               emblem("bow", drawn_bow),
                               emblem("horseshoe", horseshoe),
                               emblem("wheat", sheaf),
                               still_life("basket", fruit_basket),
                               emblem("gear", cog),
                               emblem("boot", riding_boot),
                               emblem("eye", watchful_eye),
                               emblem("heart", heart),
                               emblem("book", book),
                               still_life("tower", keep_tower),
                               emblem("wall", rampart),
                               emblem("scales", balance),
                               emblem("crown", royal_crown),
                               emblem("wheel", [](Mesh& mesh) { wheel(mesh, 0.5); }),
                               still_life("flame", [](Mesh& mesh) { flames(mesh, 0.3); }),
                               still_life("flag", [](Mesh& mesh) { flag(mesh, {}, 0.55); }),
                               still_life("target", [](Mesh& mesh) { target(mesh, {}); })});
}

} // namespace cohort::baker
