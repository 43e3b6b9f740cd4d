#pragma once

#include <cstdint>
#include <vector>

#include "game/platform/geometry.hpp"
#include "game/platform/image.hpp"

namespace cohort::sprites {
struct Frame;
}

namespace cohort::game {

/// Some neighbouring columns of one row of a sprite.
struct PixelRun {
    int begin = 0;
    int end = 0;
};

/// One layer of a sprite, placed relative to the sprite's anchor.
template <class Value>
struct SpriteLayer {
    int left = 0;
    int top = 0;
    Plane<Value> values;
    std::vector<PixelRun> runs; ///< What each row holds, widened to whole vectors.
};

/// A baked frame made ready to draw: in one player's colour, at one zoom.
struct Sprite {
    SpriteLayer<Pixel> body; ///< Premultiplied.
    SpriteLayer<std::uint8_t> shadow;
    std::vector<PixelRun> solid; ///< The longest opaque stretch of each row of the body.

    /// The body's extent, relative to the anchor.
    [[nodiscard]] Rect bounds() const;
    /// Whether the body is solid at, or within `slack` pixels of, this offset from the anchor.
    [[nodiscard]] bool covers(Point offset, int slack) const;
    [[nodiscard]] std::size_t bytes() const;
};

/// The pixel on which an anchor falls.
[[nodiscard]] inline int nearest_pixel(float value) {
    return static_cast<int>(std::floor(value + 0.5f));
}

[[nodiscard]] Sprite make_sprite(const sprites::Frame& frame, Pixel colour, float scale);

/// A sprite at another size, by the nearest pixel: rough, but far quicker than making it.
[[nodiscard]] Sprite stretched(const Sprite& sprite, float scale);

} // namespace cohort::game
