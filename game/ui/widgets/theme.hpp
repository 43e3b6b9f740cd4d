#pragma once

#include "game/platform/geometry.hpp"
#include "game/platform/image.hpp"

/// The game's look: dark oak, brass and leather over Dear ImGui.
namespace cohort::game::ui {

constexpr Pixel kText = 0xFFF3E9D2;
constexpr Pixel kFaint = 0xFFB5A588;
constexpr Pixel kGold = 0xFFF2CC6B;
constexpr Pixel kGood = 0xFF93DC72;
constexpr Pixel kBad = 0xFFFF7B66;
constexpr Pixel kTrim = 0xFFA47F3C;
constexpr Pixel kDarkTrim = 0xFF55401F;
constexpr Pixel kShadow = 0xFF0D0805;
constexpr Pixel kWell = 0xFF1B130D;

/// Sets ImGui's style for the window's UI scale. Call it in each frame, after
/// `Window::begin_frame`.
void apply_theme();

/// What every screen must fit in, in units.
inline constexpr Point kSmallestWindow{1200, 700};

/// A length in whole pixels at the present UI scale.
[[nodiscard]] float px(float units);

[[nodiscard]] constexpr Pixel faded(Pixel colour, float opacity) {
    return (colour & ~kOpaque) | static_cast<Pixel>(static_cast<float>(colour >> 24) * opacity)
                                     << 24;
}

/// A seat's colour, made light enough to read on the theme's dark panels.
[[nodiscard]] Pixel legible(Pixel colour);

} // namespace cohort::game::ui
