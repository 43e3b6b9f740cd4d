#pragma once

#include "assets/baker/tracing/look.hpp"
#include "assets/sprites/image.hpp"

namespace cohort::baker {

/// What the rays through one pixel found. Colour and shade are multiplied by the coverage.
struct Exposure {
    Vec3 colour;
    double player_shade = 0;
    double coverage = 0;
    double depth = 0;
    double shadow = 0;
};

/// The traced pixels of one frame, placed relative to its anchor.
struct Film {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
    std::vector<Exposure> pixels;

    [[nodiscard]] Exposure& at(int x, int y) { return pixels[y * width + x]; }

    /// Beyond the edge, the pixel at the edge.
    [[nodiscard]] const Exposure& near(int x, int y) const {
        return pixels[std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1)];
    }
};

/// Outlines and sharpens the picture, softens its shadow, and parts it into untrimmed layers.
[[nodiscard]] sprites::Frame develop(const Film& film, const Look& look);

} // namespace cohort::baker
