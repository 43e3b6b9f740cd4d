#pragma once

#include <cstdint>

namespace cohort::baker {

/// How a surface varies and takes the light.
enum class Finish {
    Flat,
    Metal,
    Wood,
    Planks,
    Thatch,
    Masonry,
    Plaster,
    Tiles,
    Rock,
    Crag,
    Soil,
    Leaf,
    Glow, ///< Unlit and see-through, with a soft edge. It casts no shadow.
};

/// What a shape is made of.
struct Material {
    Finish finish = Finish::Flat;
    std::uint32_t rgb = 0xffffff;
    bool player = false; ///< Takes the player's colour, shaded by the grey in `rgb`.
    double gain = 1;     ///< Scales the brightness; for a glow, the opacity.

    [[nodiscard]] constexpr Material times(double factor) const {
        return {finish, rgb, player, gain * factor};
    }
};

} // namespace cohort::baker
