#include "assets/models/units/person.hpp"

#include "assets/models/units/gear.hpp"

namespace cohort::baker {
namespace {

constexpr double kLegBone = 0.2;
constexpr double kArmBone = 0.15;
constexpr double kAnkleHeight = 0.04;
constexpr Vec3 kHead{0.01, 0, 0.415};

constexpr Keys<Legs> kWalkCycle{
    {{{{32, 6}, {-24, 22}}}, {{{-2, 6}, {22, 72}}}, {{{-24, 22}, {32, 6}}}, {{{22, 72}, {-2, 6}}}}};

Legs legs_apart(double stride) {
    return {{{44 * stride, 38 * stride}, {-32 * stride, 6}}};
}

/// The lower foot rests on the ground.
double hip_height(const Legs& legs) {
    const auto drop = [](Leg leg) {
        return -(bone(leg.hip, kLegBone) + bone(leg.hip - leg.knee, kLegBone)).z;
    };
    return std::max(drop(legs[0]), drop(legs[1])) + kAnkleHeight;
}

void build_legs(Mesh& mesh, const Costume& costume, const Legs& legs, double knee_spread) {
    for (const double side : kSides) {
        const Leg leg = legs[side < 0 ? 0 : 1];
        const Vec3 hip{0, side * 0.06, 0};
        const Vec3 knee = hip + bone(leg.hip, kLegBone) + Vec3{0, side * knee_spread, 0};
        const Vec3 ankle = knee + bone(leg.hip - leg.knee, kLegBone);
        mesh.limb(hip, mix(hip, knee, costume.robed ? 1 : 0.4), 0.06, 0.058, costume.skirt);
        mesh.limb(hip, knee, 0.056, 0.045, costume.hose);
        mesh.cone(knee, ankle, 0.046, 0.036, kBoot);
        mesh.egg(ankle + Vec3{0.03, 0, -0.01}, {0.068, 0.038, 0.032}, kBoot);
    }
}

void build_head(Mesh& mesh, const Costume& costume) {
    mesh.ball({}, 0.08, kSkin);
    mesh.ball({0.078, 0, -0.008}, 0.015, kSkin);
    mesh.egg({-0.03, 0, 0.012}, {0.075, 0.083, 0.078}, costume.hair);
    for (const double side : kSides) {
        mesh.ball({0.068, side * 0.032, 0.01}, 0.011, kDark);
    }
    if (costume.hat != nullptr) {
        costume.hat(mesh);
    }
}

void build_torso(Mesh& mesh, const Costume& costume) {
    mesh.with(stretch({0.82, 1, 1}), [&] {
        mesh.cone(up(-0.09), up(0.08), 0.142, 0.1, costume.skirt);
        mesh.rod(up(0.05), up(0.09), 0.112, kLeather);
    });
    mesh.egg(up(0.2), {0.098, 0.128, 0.15}, costume.chest);
    mesh.with(at(kHead), [&] { build_head(mesh, costume); });
    if (costume.torso != nullptr) {
        costume.torso(mesh);
    }
}

/// The elbow bends out, down and back, as far as it must for the hand to be where it is.
void build_arm(Mesh& mesh, const Costume& costume, Vec3 shoulder, Vec3 hand, double side) {
    const Vec3 along = unit(hand - shoulder);
    const Vec3 outward{-0.6, side * 0.7, -0.6};
    const double half_reach = std::min(kArmBone, length(hand - shoulder) / 2);
    const double bend = std::sqrt(kArmBone * kArmBone - half_reach * half_reach);
    const Vec3 elbow =
        mix(shoulder, hand, 0.5) + unit(outward - along * dot(outward, along)) * bend;
    mesh.limb(shoulder, elbow, 0.048, 0.039, costume.sleeves);
    mesh.cone(elbow, hand, 0.037, costume.robed ? 0.045 : 0.031, costume.forearms);
    mesh.ball(hand, 0.035, kSkin);
}

void build_upper_body(Mesh& mesh, const Costume& costume, const Pose& pose) {
    const Transform chest = pitch(pose.lean) * turn(pose.twist);
    const Transform tool = at(pose.right) * turn(pose.tool_turn) * pitch(90 - pose.tool_pitch);
    const Vec3 left = costume.second_grip == 0 ? pose.left : tool.point(up(costume.second_grip));
    const bool loaded = pose.loosed < 0.5;
    mesh.with(chest, [&] { build_torso(mesh, costume); });
    build_arm(mesh, costume, chest.point({0, -0.135, 0.285}), left, -1);
    build_arm(mesh, costume, chest.point({0, 0.135, 0.285}), pose.right, 1);
    if (costume.tool != nullptr && loaded) {
        mesh.with(tool, [&] { costume.tool(mesh); });
    }
    if (costume.shield != nullptr) {
        mesh.with(at(left), [&] { costume.shield(mesh); });
    }
    if (costume.bow_length > 0) {
        const bool drawn = loaded && pose.right.z > 0.2;
        mesh.with(at(left) * turn(pose.tool_turn) * roll(-14),
                  [&] { bow(mesh, costume.bow_length, drawn ? left.x - pose.right.x : 0); });
    }
}

void build_person(Mesh& mesh, const Costume& costume, const Pose& pose, const Legs& legs) {
    mesh.with(scale(costume.size) * at(up(hip_height(legs))), [&] {
        build_legs(mesh, costume, legs, 0.008);
        if (costume.robed) {
            mesh.cone(up(-0.35), up(0.02), 0.165, 0.11, costume.skirt);
        }
        build_upper_body(mesh, costume, pose);
    });
}

/// From `rest` at 0 to arms flung wide at 1.
Pose sprawled(Pose rest, double amount) {
    rest.right = mix(rest.right, {-0.02, 0.38, 0.36}, amount);
    rest.left = mix(rest.left, {0, -0.36, 0.18}, amount);
    rest.tool_pitch = mix(rest.tool_pitch, 92.0, amount);
    rest.tool_turn = mix(rest.tool_turn, 80.0, amount);
    rest.lean *= 1 - amount;
    return rest;
}

} // namespace

void seated_person(Mesh& mesh, const Costume& costume, const Pose& pose) {
    mesh.with(scale(costume.size), [&] {
        build_legs(mesh, costume, {{{48, 58}, {48, 58}}}, 0.135);
        build_upper_body(mesh, costume, pose);
    });
}

Act standing(const Costume& costume, const Pose& rest) {
    return [=](Mesh& mesh, const Shot& shot) {
        const double breath = sin_degrees(shot.phase * 360);
        const double sway = cos_degrees(shot.phase * 360);
        Pose pose = rest;
        pose.lean -= 1.5 * breath;
        pose.twist += 4 * sway;
        pose.right.z += 0.008 * breath;
        pose.left.z += 0.008 * breath;
        build_person(mesh, costume, pose, legs_apart(pose.stride));
    };
}

Act walking(const Costume& costume, const Pose& rest, double arm_swing) {
    return [=](Mesh& mesh, const Shot& shot) {
        const double swing = cos_degrees(shot.phase * 360) * arm_swing;
        Pose pose = rest;
        pose.lean += 5;
        pose.twist -= 7 * swing;
        pose.right.x += 0.06 * swing;
        pose.left.x -= 0.06 * swing;
        pose.tool_pitch -= (12 - 4 * swing) * arm_swing;
        build_person(mesh, costume, pose, pose_at(kWalkCycle, shot.phase));
    };
}

Act acting(const Costume& costume, const Keys<Pose>& keys) {
    return [=](Mesh& mesh, const Shot& shot) {
        const Pose pose = pose_at(keys, shot.phase);
        build_person(mesh, costume, pose, legs_apart(pose.stride));
    };
}

Act dying(const Costume& costume, const Pose& rest) {
    return [=](Mesh& mesh, const Shot& shot) {
        const double over = toppled(shot.progress);
        const double buckle = sin_degrees(saturate(shot.progress * 1.1) * 180);
        Pose pose = sprawled(rest, smoothstep(-0.2, 0.9, shot.progress));
        pose.lean += 30 * buckle - 16 * (1 - shot.progress);
        Costume limp = costume;
        limp.second_grip = 0;
        const Legs legs{{{20 + 25 * buckle, 35 + 50 * buckle}, {20 * buckle, 5 + 60 * buckle}}};
        // The feet slide forward as the body goes back, so that the corpse lies where it stood.
        mesh.with(at({0.4 * over, 0, 0.07 * over}) * pitch(-90 * over),
                  [&] { build_person(mesh, limp, pose, legs); });
    };
}

ClipPlan bust(const Costume& costume, const Pose& rest) {
    const Focus focus{Vec3{-0.13, -0.13, 0.735} * costume.size, 0.72 * costume.size};
    // From the front a haft is clear of the face, but a bow would be edge on.
    return unit_portrait(standing(costume, rest), focus, costume.bow_length > 0 ? -36 : 12);
}

} // namespace cohort::baker
