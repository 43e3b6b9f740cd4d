#pragma once

#include "assets/baker/geometry/transform.hpp"

namespace cohort::baker {

// The camera is orthographic, 30 degrees up, and looks along the diagonal of the tiles.
inline constexpr Vec3 kToEye{0.612372, 0.612372, 0.5};
inline constexpr Vec3 kScreenRight{0.707107, -0.707107, 0};
inline constexpr Vec3 kScreenUp{-0.353553, -0.353553, 0.866025};

/// Makes a tile 64 pixels wide and 32 high.
inline constexpr double kPixelsPerUnit = 45.2548;

/// The sun lights the left walls and throws shadows to the right, so no sprite may be mirrored.
inline constexpr Vec3 kToSun{-0.249007, 0.675876, 0.693662};

/// How a family of models is lit and finished.
struct Look {
    double outline = 0;         ///< The opacity of the dark line round the silhouette.
    double fill = 0;            ///< Light from the camera, which keeps small figures readable.
    double occlusion_reach = 0; ///< How near a surface must be to keep the sky off another.
    double sharpen = 0;
    double shadow = 1;        ///< The strength of the shadow on the ground.
    int samples_per_side = 4; ///< Of each pixel.
    bool grounded = true;     ///< The ground hides what lies below it.
};

inline constexpr Look kUnitLook{0.6, 0.38, 0.25, 0.3};
inline constexpr Look kBuildingLook{0.25, 0.05, 0.6, 0.35};
inline constexpr Look kPlantLook{0, 0.06, 0.5, 0.2, 1, 3};
inline constexpr Look kGroundCoverLook{0, 0.12, 0.2, 0.1, 0.55, 3};
inline constexpr Look kAirborneLook{0.3, 0.5, 0.1, 0, 0, 4, false};
inline constexpr Look kPortraitLook{0.8, 0.36, 0.25, 0.3, 0};
inline constexpr Look kEmblemLook{0.9, 0.3, 0.25, 0.25, 0, 4, false};

} // namespace cohort::baker
