#include "assets/models/catalogue.hpp"
#include "assets/models/units/beast.hpp"
#include "assets/models/units/gear.hpp"
#include "assets/models/units/moves.hpp"

namespace cohort::baker {
namespace {

constexpr Vec3 kOnTheReins{0.19, -0.08, 0.1};

/// A person, the animal under them, and how they fight.
struct Rider {
    Beast mount;
    Gear tack; ///< From the middle of the animal's body.
    double saddle_height;
    Costume costume;
    Pose rest;
    Keys<Pose> blow;
};

void saddle_cloth(Mesh& mesh) {
    mesh.with(stretch({1, 1, 1.1}), [&] {
        mesh.rod({-0.2, 0, 0.012}, {0.13, 0, 0.012}, 0.163, kLinen);
        mesh.rod({-0.17, 0, 0.014}, {0.1, 0, 0.014}, 0.168, kPlayer);
    });
    mesh.egg({-0.04, 0, 0.19}, {0.14, 0.1, 0.04}, kLeather);
}

void caparison(Mesh& mesh) {
    for (const double end : kSides) {
        const Vec3 middle{end * 0.235, 0, 0.03};
        mesh.egg(middle, {0.205, 0.178, 0.175}, kPlayer);
        mesh.with(at(middle) * stretch({1.15, 1, 1}), [&] {
            mesh.cone(up(-0.25), {}, 0.2, 0.177, kPlayer);
            mesh.cone(up(-0.29), up(-0.24), 0.208, 0.203, kLinen);
        });
    }
    mesh.egg({-0.03, 0, 0.17}, {0.17, 0.13, 0.06}, kLeather);
}

void camel_tack(Mesh& mesh) {
    mesh.egg({-0.03, 0, 0.11}, {0.215, 0.185, 0.205}, kPlayer);
    mesh.egg({-0.03, 0, 0.07}, {0.235, 0.2, 0.04}, kGold);
    for (const double side : kSides) {
        mesh.egg({-0.22, side * 0.16, 0}, {0.07, 0.05, 0.09}, kLeather);
    }
}

Model mounted_unit(std::string name, const Rider& rider) {
    const auto burden = [rider](Mesh& mesh, const Pose& pose) -> Burden {
        return [&mesh, &rider, pose] {
            rider.tack(mesh);
            mesh.with(at({-0.02, 0, rider.saddle_height}),
                      [&] { seated_person(mesh, rider.costume, pose); });
        };
    };
    const Act idle = [=](Mesh& mesh, const Shot& shot) {
        build_beast(mesh, rider.mount, resting(shot.phase), burden(mesh, rider.rest));
    };
    const Act walk = [=](Mesh& mesh, const Shot& shot) {
        Pose pose = rider.rest;
        pose.lean += 10 + 4 * sin_degrees(shot.phase * 360);
        pose.tool_pitch -= 22;
        build_beast(mesh, rider.mount, galloping(shot.phase), burden(mesh, pose));
    };
    const Act attack = [=](Mesh& mesh, const Shot& shot) {
        const Pose pose = pose_at(rider.blow, shot.phase);
        const Gait braced{.rock = pose.lean * 0.15, .nod = 8 + pose.lean * 0.6};
        build_beast(mesh, rider.mount, braced, burden(mesh, pose));
    };
    const Act death = [=](Mesh& mesh, const Shot& shot) {
        Pose pose = rider.rest;
        pose.lean = -35 * shot.progress;
        pose.tool_pitch = mix(pose.tool_pitch, 20.0, shot.progress);
        build_dying_beast(mesh, rider.mount, shot.progress, burden(mesh, pose));
    };
    const double height = rider.mount.leg_bone * 2 + rider.saddle_height + 0.65;
    return {std::move(name),
            {unit_clip("idle", kIdleTiming, idle), unit_clip("walk", {8, 640}, walk),
             unit_clip("attack", kAttackTiming, attack), unit_clip("death", kDeathTiming, death),
             unit_portrait(idle, {{0.03, -0.25, height - 0.46}, 1.16})},
            height};
}

Model scout() {
    const auto leather_cap = [](Mesh& mesh) {
        mesh.egg({-0.01, 0, 0.05}, {0.086, 0.086, 0.06}, kLeather);
    };
    const Costume costume{.sleeves = kLinen, .hose = kWool, .hat = leather_cap, .tool = sword};
    return mounted_unit("scout", {horse(0xa86c38),
                                  saddle_cloth,
                                  0.24,
                                  costume,
                                  {kSwordAtRest.right, kOnTheReins, 58, 14},
                                  kSlash});
}

Model knight() {
    const Costume costume{.sleeves = kSteel,
                          .forearms = kSteel,
                          .hose = kSteel,
                          .hat = great_helm,
                          .torso = pauldrons,
                          .tool = lance,
                          .shield = on_arm<kite_shield>,
                          .size = 0.98};
    Keys<Pose> tilt = kThrust;
    for (Pose& pose : tilt) {
        pose.tool_pitch -= 14;
        pose.right.y += 0.05;
    }
    return mounted_unit(
        "knight",
        {horse(0xdcd8d0), caparison, 0.26, costume, {kPoleAtRest.right, kShieldArm, 76}, tilt});
}

Model horse_archer() {
    const auto fur_hat = [](Mesh& mesh) {
        mesh.egg({-0.01, 0, 0.055}, {0.105, 0.105, 0.038}, kFur.times(1.6));
        mesh.cone({-0.01, 0, 0.07}, {-0.04, 0, 0.21}, 0.075, 0.008, kPlayer);
    };
    const Costume costume{.hose = kWool, .hat = fur_hat, .torso = quiver, .bow_length = 0.7};
    return mounted_unit("horse_archer", {horse(0x483830),
                                         saddle_cloth,
                                         0.24,
                                         costume,
                                         {{0.16, 0.08, 0.1}, {0.15, -0.21, 0.2}, 0, -35},
                                         kLoose});
}

Model dune_rider() {
    const auto turban = [](Mesh& mesh) {
        mesh.egg({-0.012, 0, 0.065}, {0.108, 0.108, 0.062}, kBone);
        mesh.egg({0.02, 0, -0.055}, {0.075, 0.085, 0.04}, kBone);
        mesh.cone(up(0.11), up(0.19), 0.035, 0.004, kGold);
    };
    const Costume costume{.sleeves = kBone,
                          .forearms = kBone,
                          .hose = kBone,
                          .hair = kBone,
                          .hat = turban,
                          .tool = scimitar};
    return mounted_unit(
        "dune_rider",
        {camel(), camel_tack, 0.35, costume, {kSwordAtRest.right, kOnTheReins, 62, 14}, kSlash});
}

} // namespace

void add_riders(Models& models) {
    models.insert(models.end(), {scout(), knight(), horse_archer(), dune_rider()});
}

} // namespace cohort::baker
