#pragma once

#include <span>

#include "game/platform/blend.hpp"
#include "game/render/drawing/sprite.hpp"

namespace cohort::game {

inline constexpr Pixel kFullLight = 0xffffffff;
/// That of ground which has been explored, and is out of sight.
inline constexpr Pixel kDimLight = 0xff808a9e;
/// What is left where there is no light at all.
inline constexpr Pixel kDarkness = 0x080a10;

/// Pixels as they look by a light, whose channels run from darkness at 0 to unchanged at 255.
[[nodiscard]] inline FourPixels lit(FourPixels pixels, FourPixels light) {
    return multiplied(pixels, light) + multiplied(four_of(kDarkness), ~light);
}

/// Makes a sprite look as it would by `kDimLight`, which saves lighting a forest in each frame.
void dim(Sprite& sprite);

/// How a sprite's body is laid down.
struct SpriteStyle {
    Pixel light = kFullLight;
    std::uint32_t opacity = kFullWeight;
    bool hides = false; ///< Units behind it get an outline.
};

/// Draws sprites and marks on an image whose width is a multiple of `kCanvasGrain`. The image's
/// alpha is free for another use: it says how far a pixel is covered by something that hides.
class Canvas {
public:
    static constexpr int kCanvasGrain = 16;

    explicit Canvas(Image& image) : Canvas{image, image.rows()} {}
    /// Touches no other rows.
    Canvas(Image& image, Rows rows) : image_{image}, rows_{rows} {}

    /// With `runs`, only so much of each row is drawn.
    void body(const Sprite& sprite, Point anchor, const SpriteStyle& style = {},
              std::span<const PixelRun> runs = {});
    /// Traces the parts of a body that something drawn after it hides.
    void hidden_outline(const Sprite& sprite, Point anchor, Pixel colour);

    /// The colours of these have straight alpha.
    void fill(Rect area, Pixel colour);
    void line(Point from, Point to, float width_px, Pixel colour);
    void outline(std::span<const Point> corners, float width_px, Pixel colour);
    void fill_convex(std::span<const Point> corners, Pixel colour);
    /// A circle on the ground, which is half as tall as it is wide.
    void ring(Point centre, float radius_px, float width_px, Pixel colour);

private:
    void dab(int x, int y, Pixel colour, float coverage);

    Image& image_;
    Rows rows_;
};

/// Shadows gathered before any is drawn, so that where two overlap the ground is no darker.
class Shadows {
public:
    /// Starts again, for these rows of the ground.
    void clear(const Image& ground, Rows rows);
    void add(const Sprite& sprite, Point anchor);
    void darken(Image& ground) const;

private:
    Plane<std::uint8_t> depth_;
    int top_ = 0;
};

} // namespace cohort::game
