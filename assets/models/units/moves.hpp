#pragma once

// The resting poses and the blows that several kinds share.

#include "assets/models/units/person.hpp"

namespace cohort::baker {

inline constexpr Vec3 kShieldArm{0.15, -0.15, 0.13};

inline constexpr Pose kPoleAtRest{{0.13, 0.19, 0.1}, kShieldArm, 86};
inline constexpr Pose kSwordAtRest{{0.14, 0.2, 0.07}, kShieldArm, 52, 14};
inline constexpr Pose kBowAtRest{{0.03, 0.18, 0.02}, {0.17, -0.17, 0.1}, 0, -35};

// Each row: right hand, left hand, tool pitch and turn, lean, twist, stride, loosed.
inline constexpr Keys<Pose> kThrust{{
    {{0.05, 0.17, 0.14}, {0.2, -0.1, 0.18}, 14, -4, 3, 8, 0.6},
    {{-0.14, 0.17, 0.18}, {0.22, -0.08, 0.2}, 9, -4, -4, 26, 0.6},
    {{0.36, 0.09, 0.2}, {0.12, -0.19, 0.14}, 3, -4, 18, -22, 1},
    {{0.2, 0.14, 0.15}, {0.17, -0.14, 0.15}, 7, -4, 9, -6, 0.8},
}};

inline constexpr Keys<Pose> kSlash{{
    {{0.12, 0.21, 0.25}, {0.2, -0.1, 0.18}, 75, 10, 2, 8, 0.6},
    {{-0.05, 0.19, 0.52}, {0.22, -0.08, 0.2}, 150, 10, -8, 26, 0.6},
    {{0.35, 0.08, 0.23}, {0.1, -0.2, 0.13}, 8, -8, 20, -24, 1},
    {{0.22, 0.08, 0.06}, {0.14, -0.17, 0.14}, -14, -24, 12, -14, 0.8},
}};

inline constexpr Keys<Pose> kTwoHandedBlow{{
    {{0.17, 0.06, 0.3}, {}, 75, 0, 2, 5, 0.6},
    {{0.02, 0.1, 0.55}, {}, 145, 8, -10, 16, 0.55},
    {{0.33, 0.02, 0.13}, {}, -4, 0, 26, -8, 0.9},
    {{0.25, 0.03, 0.1}, {}, 12, 0, 18, -4, 0.8},
}};

inline constexpr Keys<Pose> kThrow{{
    {{0.02, 0.21, 0.36}, {0.2, -0.12, 0.2}, 18, 0, 0, 10, 0.5},
    {{-0.22, 0.18, 0.42}, {0.25, -0.08, 0.28}, 24, 0, -12, 36, 0.7, -0.2},
    {{0.33, 0.1, 0.4}, {0.04, -0.2, 0.1}, 12, 0, 20, -28, 1, 1},
    {{0.18, 0.12, 0.1}, {0.12, -0.17, 0.13}, 20, 0, 10, -10, 0.7, 1},
}};

inline constexpr Keys<Pose> kLoose{{
    {{0.14, 0.03, 0.26}, {0.28, -0.04, 0.26}, 0, 0, 0, 25, 0.5},
    {{-0.04, 0.04, 0.35}, {0.35, -0.02, 0.35}, 0, 0, -5, 52, 0.6, -0.2},
    {{-0.14, 0.1, 0.36}, {0.36, -0.02, 0.35}, 0, 0, -6, 55, 0.6, 1},
    {{-0.08, 0.15, 0.4}, {0.29, -0.07, 0.24}, 0, -10, -1, 30, 0.5, 1},
}};

/// Holds a shield out to the front and left.
template <Gear kShield>
void on_arm(Mesh& mesh) {
    mesh.with(turn(-36) * at({0.035, 0, 0}) * pitch(-8), [&] { kShield(mesh); });
}

} // namespace cohort::baker
