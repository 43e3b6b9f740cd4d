#pragma once

#include <span>

#include "game/render/drawing/sprite.hpp"

namespace cohort::game {

/// Finds the parts of sprites that those in front will cover anyway. In a forest that is most of
/// each tree.
class Occlusion {
public:
    void clear(const Image& canvas);

    /// Takes sprites from front to back, and returns a ticket for `showing`.
    [[nodiscard]] std::size_t add(const Sprite& sprite, Point anchor, bool opaque);
    /// For each row of the sprite's body, a run that holds all of it that may show.
    [[nodiscard]] std::span<const PixelRun> showing(const Sprite& sprite, std::size_t ticket) const;

private:
    Plane<std::uint8_t> covered_; ///< A bit for each four pixels of a row.
    int width_px_ = 0;
    std::vector<PixelRun> showing_;
};

} // namespace cohort::game
