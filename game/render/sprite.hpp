#pragma once

#include <cstdint>
#include <vector>

#include "game/platform/geometry.hpp"
#include "game/platform/image.hpp"

namespace cohort::sprites {
struct Frame;
}

namespace cohort::game {

/// One layer of a sprite, placed relative to the sprite's anchor.
template <class Value>
struct SpriteLayer {
    /// The columns of a row that hold anything, widened to whole vectors.
    struct Run {
        int begin = 0;
        int end = 0;
    };

    int left = 0;
    int top = 0;
    Plane<Value> values;
    std::vector<Run> runs;
};

/// A baked frame made ready to draw: in one player's colour, at one zoom.
struct Sprite {
    SpriteLayer<Pixel> body; ///< Premultiplied.
    SpriteLayer<std::uint8_t> shadow;

    /// The body's extent, relative to the anchor.
    [[nodiscard]] Rect bounds() const;
    /// Whether the body is solid at, or within `slack` pixels of, this offset from the anchor.
    [[nodiscard]] bool covers(Point offset, int slack) const;
    [[nodiscard]] std::size_t bytes() const;
};

[[nodiscard]] Sprite make_sprite(const sprites::Frame& frame, Pixel colour, float scale);

} // namespace cohort::game
