#include "assets/models/catalogue.hpp"
#include "assets/models/units/beast.hpp"

namespace cohort::baker {
namespace {

void deer_head(Mesh& mesh, const Material& coat) {
    mesh.limb({}, {0.12, 0, 0.22}, 0.07, 0.042, coat);
    mesh.egg_along({0.075, 0, 0.05}, {0.5, 0, 1}, {0.04, 0.04, 0.11}, kLinen);
    mesh.limb({0.13, 0, 0.24}, {0.25, 0, 0.2}, 0.052, 0.024, coat);
    mesh.ball({0.27, 0, 0.198}, 0.016, kDark);
    for (const double side : kSides) {
        const Vec3 fork{0.07, side * 0.085, 0.39};
        mesh.cone({0.1, side * 0.035, 0.26}, {0.06, side * 0.11, 0.3}, 0.022, 0.008, coat);
        mesh.ball({0.165, side * 0.04, 0.25}, 0.011, kDark);
        mesh.rod({0.12, side * 0.02, 0.27}, fork, 0.012, kBone);
        mesh.cone(fork, {0.01, side * 0.13, 0.5}, 0.012, 0.007, kBone);
        mesh.cone(fork, {0.15, side * 0.09, 0.48}, 0.012, 0.007, kBone);
    }
}

void deer_marks(Mesh& mesh, const Material& /*coat*/) {
    mesh.egg({-0.235, 0, 0.02}, {0.045, 0.065, 0.075}, kBone);
    mesh.egg({0, 0, -0.035}, {0.19, 0.085, 0.085}, kLinen);
}

void boar_head(Mesh& mesh, const Material& coat) {
    mesh.limb({0.02, 0, -0.03}, {0.27, 0, -0.13}, 0.145, 0.055, coat);
    mesh.rod({0.29, 0, -0.135}, {0.335, 0, -0.15}, 0.046, flat(0xb88070));
    for (const double side : kSides) {
        mesh.cone({0.06, side * 0.08, 0.06}, {0.04, side * 0.13, 0.17}, 0.04, 0.008,
                  coat.times(0.6));
        mesh.cone({0.25, side * 0.06, -0.15}, {0.3, side * 0.11, -0.02}, 0.022, 0.008, kBone);
        mesh.ball({0.16, side * 0.088, -0.02}, 0.014, kRed);
    }
}

void boar_bristles(Mesh& mesh, const Material& coat) {
    for (int i = 0; i < 7; ++i) {
        const Vec3 root{0.22 - i * 0.065, 0, 0.15 - i * 0.004};
        mesh.cone(root, root + Vec3{-0.04, 0, 0.12 - i * 0.01}, 0.045, 0.008, coat.times(0.4));
    }
    mesh.cone({-0.32, 0, 0.06}, {-0.4, 0, -0.06}, 0.016, 0.01, coat);
}

constexpr Beast kDeer{flat(0xb07840), {0.25, 0.095, 0.11}, 0.175, 0.018, deer_head, deer_marks};
constexpr Beast kBoar{flat(0x584438), {0.28, 0.145, 0.165}, 0.095, 0.028, boar_head, boar_bristles};

/// A dead animal that has been cut into, so that it reads as food.
void carcass(Mesh& mesh, const Beast& beast) {
    build_dying_beast(mesh, beast, 1);
    const Vec3 flank = up(beast.barrel.y * 1.7);
    mesh.egg(flank, {beast.barrel.x * 0.55, beast.barrel.z * 0.7, 0.04}, kMeat);
    for (int rib = -1; rib <= 1; ++rib) {
        mesh.egg(flank + Vec3{rib * 0.06, 0, 0.025}, {0.012, beast.barrel.z * 0.6, 0.025}, kBone);
    }
}

void picked_bones(Mesh& mesh) {
    mesh.egg({}, {0.22, 0.11, 0.06}, kMeat.times(0.6));
    mesh.rod({-0.24, -0.08, 0.03}, {0.26, -0.08, 0.03}, 0.018, kBone);
    mesh.limb({0.28, -0.07, 0.04}, {0.38, 0, 0.025}, 0.048, 0.022, kBone);
    for (int rib = -2; rib <= 2; ++rib) {
        mesh.with(at({rib * 0.07, 0.01, 0.02}) * turn(90),
                  [&] { mesh.arc({}, 0.095, 30, 180, 0.012, kBone); });
    }
}

Model wild_animal(std::string name, const Beast& beast, double grazing_nod, double height) {
    const Act idle = [=](Mesh& mesh, const Shot& shot) {
        const double down = smoothstep(0.6, -0.6, cos_degrees(shot.phase * 360));
        build_beast(mesh, beast, {.nod = grazing_nod * down});
    };
    const Act walk = [=](Mesh& mesh, const Shot& shot) {
        build_beast(mesh, beast, galloping(shot.phase));
    };
    const Act death = [=](Mesh& mesh, const Shot& shot) {
        build_dying_beast(mesh, beast, shot.progress);
    };
    return {std::move(name),
            {unit_clip("idle", {10, 4000}, idle), unit_clip("walk", {8, 600}, walk),
             unit_clip("death", kDeathTiming, death),
             unit_clip("carcass", {}, [=](Mesh& mesh, const Shot&) { carcass(mesh, beast); }),
             unit_portrait(idle)},
            height};
}

void gore(Mesh& mesh, const Shot& shot) {
    constexpr Keys<Gait> kHeadToss{{{.rock = 2, .nod = 8},
                                    {.rock = 6, .nod = 26},
                                    {.rock = -8, .nod = -30},
                                    {.rock = -2, .nod = -10}}};
    const Gait gait = pose_at(kHeadToss, shot.phase);
    mesh.with(at({-gait.nod * 0.004, 0, 0}), [&] { build_beast(mesh, kBoar, gait); });
}

void carcass_stage(Mesh& mesh, const Shot& shot) {
    mesh.with(turn(shot.facing * 100 - 20),
              [&] { shot.frame == 0 ? carcass(mesh, kDeer) : picked_bones(mesh); });
}

} // namespace

void add_wild_animals(Models& models) {
    models.push_back(wild_animal("deer", kDeer, 95, 0.9));
    models.push_back(wild_animal("boar", kBoar, 18, 0.62));
    models.back().clips.push_back(unit_clip("attack", kAttackTiming, gore));
    models.push_back(
        {"carcass",
         {{"idle", carcass_stage, kUnitLook, 2, 2},
          {.name = "icon", .build = carcass_stage, .look = kPortraitLook, .icon = Focus{}}}});
}

} // namespace cohort::baker
