#pragma once

#include "game/platform/image.hpp"

struct ImDrawData;

namespace cohort::game {

inline constexpr int kPixelBytes = sizeof(Pixel);

/// Pixels to draw into, which belong to someone else. Their alpha means nothing.
struct RenderTarget {
    Pixel* pixels;
    int width;
    int height;
    int stride;
};

/// Draws an ImGui frame as a GPU would. SDL's software renderer can too, but it rounds vertices to
/// whole pixels, which ruins smooth edges, and it tints and blends a pixel at a time.
void rasterise(const ImDrawData& frame, const RenderTarget& surface);

} // namespace cohort::game
