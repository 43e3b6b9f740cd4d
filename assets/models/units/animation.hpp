#pragma once

#include <bit>

#include "assets/baker/sheets/model.hpp"

namespace cohort::baker {

/// The length of a clip, and the frame at which its blow lands.
struct Timing {
    int frames = 1;
    int duration_ms = 0;
    int strike_frame = 0;
};

inline constexpr Timing kIdleTiming{4, 2000};
inline constexpr Timing kWalkTiming{10, 800};
inline constexpr Timing kAttackTiming{8, 900, 4};
inline constexpr Timing kDeathTiming{7, 800};

/// Builds a unit that faces +x, with its right hand towards +y.
using Act = std::function<void(Mesh&, const Shot&)>;

/// A clip in eight facings.
[[nodiscard]] ClipPlan unit_clip(std::string name, Timing timing, Act act);

/// A unit's icon. It is turned from facing the eye by `heading` degrees, towards its right hand.
[[nodiscard]] ClipPlan unit_portrait(Act act, Focus focus = {}, double heading = -50);

/// The four key poses of a loop, evenly spaced. In an attack they are: ready, wound up, striking
/// and recovering. A pose is any struct made of doubles.
template <class Pose>
using Keys = std::array<Pose, 4>;

/// The pose at `phase` on a smooth (Catmull-Rom) loop through the keys.
template <class Pose>
[[nodiscard]] Pose pose_at(const Keys<Pose>& keys, double phase) {
    using Joints = std::array<double, sizeof(Pose) / sizeof(double)>;
    const double position = phase * static_cast<double>(keys.size());
    const auto index = static_cast<std::size_t>(position);
    const double t = position - static_cast<double>(index);
    const std::array weights{t * (t * (2 - t) - 1) / 2, (t * t * (3 * t - 5) + 2) / 2,
                             t * (t * (4 - 3 * t) + 1) / 2, t * t * (t - 1) / 2};
    Joints blend{};
    for (std::size_t k = 0; k < weights.size(); ++k) {
        const auto key = std::bit_cast<Joints>(keys[(index + k + keys.size() - 1) % keys.size()]);
        for (std::size_t joint = 0; joint < blend.size(); ++joint) {
            blend[joint] += key[joint] * weights[k];
        }
    }
    return std::bit_cast<Pose>(blend);
}

/// A leg's angles in degrees: the thigh forward of straight down, and the knee's bend.
struct Leg {
    double hip = 0;
    double knee = 0;
};

/// A bone that hangs down, swung forward by an angle.
[[nodiscard]] inline Vec3 bone(double degrees, double size) {
    return {sin_degrees(degrees) * size, 0, -cos_degrees(degrees) * size};
}

/// How far over a dying body is, from 0 to 1: it staggers, then falls ever faster.
[[nodiscard]] inline double toppled(double progress) {
    const double falling = saturate(progress * 1.2);
    return falling * falling;
}

} // namespace cohort::baker
