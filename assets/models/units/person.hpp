#pragma once

#include "assets/models/palette.hpp"
#include "assets/models/units/animation.hpp"

namespace cohort::baker {

/// How a person stands. Hands are measured from the hips; angles are in degrees.
struct Pose {
    Vec3 right{0.06, 0.17, 0.03};
    Vec3 left{0.04, -0.17, 0.02};
    double tool_pitch = 80; ///< Above straight ahead.
    double tool_turn = 0;
    double lean = 0;
    double twist = 0;    ///< Positive draws the right shoulder back.
    double stride = 0.3; ///< From 0, feet together, to 1, a lunge.
    double loosed = 0;   ///< Over a half, the missile has gone.
};

/// Both legs, left first.
using Legs = std::array<Leg, 2>;

/// Something worn or held. See `Costume` for the space in which each is built.
using Gear = void (*)(Mesh&);

/// What a person wears and holds.
struct Costume {
    Material chest = kPlayer;
    Material skirt = kPlayer;
    Material sleeves = kPlayerDark;
    Material forearms = kLeather;
    Material hose = flat(0xc8b890);
    Material hair = kHair;
    bool robed = false;
    Gear hat = nullptr;     ///< From the middle of the head.
    Gear torso = nullptr;   ///< From the hips, leaning with the body.
    Gear tool = nullptr;    ///< From the right hand: z runs up the haft, and the edge faces +x.
    Gear shield = nullptr;  ///< From the left hand.
    double second_grip = 0; ///< Where on the haft the left hand holds a two-handed tool.
    double bow_length = 0;
    double size = 0.92;
};

inline constexpr double kPersonHeight = 0.98;

/// A person with the hips at the origin, as in a saddle.
void seated_person(Mesh& mesh, const Costume& costume, const Pose& pose);

// Each of these is a person on the ground.
[[nodiscard]] Act standing(const Costume& costume, const Pose& rest);
[[nodiscard]] Act walking(const Costume& costume, const Pose& rest, double arm_swing = 1);
[[nodiscard]] Act acting(const Costume& costume, const Keys<Pose>& keys);
[[nodiscard]] Act dying(const Costume& costume, const Pose& rest);

/// The icon of a person, from the waist up.
[[nodiscard]] ClipPlan bust(const Costume& costume, const Pose& rest);

} // namespace cohort::baker
