#include "assets/models/catalogue.hpp"
#include "assets/models/units/gear.hpp"
#include "assets/models/units/moves.hpp"

namespace cohort::baker {
namespace {

constexpr Material kForestGreen = flat(0x2c4c2c);
constexpr Material kWhiteCloth = flat(0xf0ead8);

constexpr Keys<Pose> kShootCrossbow{{
    {{0.13, 0.07, 0.2}, {}, -6, -4, 4, 14, 0.5},
    {{0.12, 0.06, 0.31}, {}, 3, -3, 5, 24, 0.7},
    {{0.07, 0.06, 0.33}, {}, 12, -3, -4, 26, 0.7},
    {{0.15, 0.06, 0.08}, {}, -42, -6, 20, 10, 0.6},
}};

constexpr Keys<Pose> kBless{{
    {{0.17, 0.17, 0.22}, {0.2, -0.16, 0.24}, 82, 0, 0},
    {{0.18, 0.17, 0.34}, {0.2, -0.2, 0.4}, 78, 0, -5},
    {{0.21, 0.15, 0.38}, {0.28, -0.14, 0.4}, 66, 0, -3},
    {{0.2, 0.16, 0.27}, {0.28, -0.12, 0.27}, 72, 0, 5},
}};

Model foot_unit(std::string name, const Costume& costume, const Pose& rest) {
    return {std::move(name),
            {unit_clip("idle", kIdleTiming, standing(costume, rest)),
             unit_clip("walk", kWalkTiming, walking(costume, rest)),
             unit_clip("death", kDeathTiming, dying(costume, rest)), bust(costume, rest)},
            kPersonHeight * costume.size / Costume{}.size};
}

Model soldier(std::string name, const Costume& costume, const Pose& rest, const Keys<Pose>& blow) {
    Model model = foot_unit(std::move(name), costume, rest);
    model.clips.push_back(unit_clip("attack", kAttackTiming, acting(costume, blow)));
    return model;
}

Model spearman() {
    const Costume costume{.hat = kettle_hat, .tool = spear, .shield = on_arm<round_shield>};
    return soldier("spearman", costume, kPoleAtRest, kThrust);
}

Model swordsman() {
    const Costume costume{.sleeves = kIron,
                          .forearms = kSteel,
                          .hose = kIron,
                          .hair = kIron,
                          .hat = nasal_helm,
                          .torso = pauldrons,
                          .tool = sword,
                          .shield = on_arm<kite_shield>,
                          .size = 0.96};
    return soldier("swordsman", costume, kSwordAtRest, kSlash);
}

Model archer() {
    const Costume costume{.hose = kWool,
                          .hat = [](Mesh& mesh) { hood(mesh, kPlayerDark); },
                          .torso = quiver,
                          .bow_length = 0.76};
    return soldier("archer", costume, kBowAtRest, kLoose);
}

Model skirmisher() {
    const auto headband = [](Mesh& mesh) {
        mesh.egg({-0.012, 0, 0.052}, {0.08, 0.08, 0.05}, kStraw);
        mesh.rod({-0.01, 0, 0.03}, {-0.01, 0, 0.055}, 0.088, kPlayer);
    };
    const auto spare_javelins = [](Mesh& mesh) {
        for (const double tilt : {-24.0, -4.0, 16.0}) {
            mesh.with(at({-0.12, 0, 0.24}) * roll(tilt) * pitch(-8), [&] { javelin(mesh); });
        }
    };
    const Costume costume{.sleeves = kSkin,
                          .forearms = kSkin,
                          .hose = kSkin,
                          .hair = kStraw,
                          .hat = headband,
                          .torso = spare_javelins,
                          .tool = javelin,
                          .shield = on_arm<wicker_shield>};
    return soldier("skirmisher", costume, {{0.1, 0.19, 0.06}, kShieldArm, 30}, kThrow);
}

Model warden() {
    const auto feathered_cap = [](Mesh& mesh) {
        mesh.egg({0.005, 0, 0.055}, {0.13, 0.088, 0.032}, kForestGreen);
        mesh.cone({-0.01, 0, 0.05}, {-0.05, 0, 0.16}, 0.082, 0.015, kForestGreen);
        mesh.egg_along({-0.08, 0.06, 0.15}, {-0.8, 0.2, 1}, {0.016, 0.026, 0.11}, kWhiteCloth);
        beard(mesh, kHair);
    };
    const auto cape = [](Mesh& mesh) {
        cloak(mesh, kPlayerDark, 0.5);
        mesh.egg(up(0.31), {0.1, 0.15, 0.045}, kForestGreen);
        mesh.with(at({-0.04, 0, 0}), [&] { quiver(mesh); });
    };
    const Costume costume{.sleeves = kLinen,
                          .hose = kForestGreen,
                          .hat = feathered_cap,
                          .torso = cape,
                          .bow_length = 1.16,
                          .size = 0.96};
    Pose rest = kBowAtRest;
    rest.left.z = 0.17;
    return soldier("warden", costume, rest, kLoose);
}

Model reaver() {
    static constexpr Material kGinger = flat(0xc0642c);
    const auto helm = [](Mesh& mesh) {
        horned_helm(mesh);
        beard(mesh, kGinger);
    };
    const auto pelt = [](Mesh& mesh) {
        mesh.egg({-0.025, 0, 0.3}, {0.11, 0.19, 0.06}, kFur.times(0.6));
    };
    const Costume costume{.sleeves = kSkin,
                          .forearms = kSkin,
                          .hose = kWool,
                          .hair = kGinger,
                          .hat = helm,
                          .torso = pelt,
                          .tool = great_axe,
                          .second_grip = -0.13,
                          .size = 1.02};
    return soldier("reaver", costume, {{0.16, 0.1, 0.13}, {}, 52, 75, 2, 0, 0.45}, kTwoHandedBlow);
}

Model pavisier() {
    const auto sallet = [](Mesh& mesh) {
        mesh.egg({-0.022, 0, 0.04}, {0.105, 0.092, 0.075}, kSteel);
        mesh.egg({-0.01, 0, 0.1}, {0.08, 0.016, 0.04}, kGold);
    };
    const auto slung_pavise = [](Mesh& mesh) {
        mesh.with(at({-0.135, 0, 0.2}) * turn(180), [&] { pavise(mesh); });
    };
    const Costume costume{.sleeves = kLinen,
                          .hose = kPlayerDark,
                          .hat = sallet,
                          .torso = slung_pavise,
                          .tool = crossbow,
                          .second_grip = 0.12};
    return soldier("pavisier", costume, {{0.13, 0.1, 0.1}, {}, 26, -22}, kShootCrossbow);
}

Model healer() {
    const auto stole = [](Mesh& mesh) {
        mesh.egg(up(0.3), {0.118, 0.17, 0.075}, kPlayer);
        for (const double side : kSides) {
            mesh.with(at({side * 0.09, 0, 0.26}) * pitch(side * -7.5),
                      [&] { mesh.box(up(-0.58), {0.012, 0.045}, 0.58, kPlayer); });
        }
    };
    const auto tonsure = [](Mesh& mesh) {
        mesh.ball({-0.008, 0, 0.03}, 0.068, kSkin);
        beard(mesh, flat(0xb8b4ac));
    };
    const Costume costume{.chest = kWhiteCloth,
                          .skirt = kWhiteCloth,
                          .sleeves = kWhiteCloth,
                          .forearms = kWhiteCloth,
                          .hair = flat(0xb8b4ac),
                          .robed = true,
                          .hat = tonsure,
                          .torso = stole,
                          .tool = crook};
    const Act heal = [bless = acting(costume, kBless)](Mesh& mesh, const Shot& shot) {
        bless(mesh, shot);
        const Vec3 hand = (pose_at(kBless, shot.phase).left + Vec3{0.05, 0, 0.48}) * 0.92;
        mesh.ball(hand, 0.095 - 0.04 * cos_degrees(shot.phase * 360), glow(0xfff0a0, 0.9));
    };
    Model model = foot_unit("healer", costume, {.right = kPoleAtRest.right, .tool_pitch = 88});
    model.clips.push_back(unit_clip("heal", {8, 1400, 4}, heal));
    model.clips.push_back(unit_clip("attack", {8, 1400, 4}, heal));
    return model;
}

Model king() {
    const auto crowned = [](Mesh& mesh) {
        crown(mesh);
        beard(mesh, kWhiteCloth);
    };
    const auto ermine = [](Mesh& mesh) {
        cloak(mesh, kPlayerDark, 0.7);
        mesh.egg({-0.015, 0, 0.3}, {0.125, 0.19, 0.07}, kWhiteCloth);
        mesh.egg({0.02, 0, 0.13}, {0.11, 0.125, 0.12}, kPlayer);
        mesh.ball({0.118, 0, 0.2}, 0.03, kGold);
        mesh.cone(up(-0.36), up(-0.3), 0.175, 0.165, kGold);
    };
    const Costume costume{.forearms = kPlayerDark,
                          .hair = kWhiteCloth,
                          .robed = true,
                          .hat = crowned,
                          .torso = ermine,
                          .tool = sceptre,
                          .size = 1.02};
    return foot_unit("king", costume, {.right = {0.16, 0.19, 0.12}, .tool_pitch = 78});
}

} // namespace

void add_foot_units(Models& models) {
    models.insert(models.end(), {spearman(), swordsman(), archer(), skirmisher(), warden(),
                                 reaver(), pavisier(), healer(), king()});
}

} // namespace cohort::baker
