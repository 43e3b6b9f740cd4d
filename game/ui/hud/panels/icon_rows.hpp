#pragma once

#include <algorithm>

#include "game/platform/geometry.hpp"

namespace cohort::game {

/// Places for square icons, filling an area row by row.
struct IconRows {
    static constexpr float kGapPx = 2;

    Rect area;
    float side_px = 0;

    /// One row of just that many.
    [[nodiscard]] static IconRows strip(Point corner, std::size_t icons, float side_px) {
        return {{corner.x, corner.y, (side_px + kGapPx) * static_cast<float>(icons), side_px},
                side_px};
    }

    [[nodiscard]] int columns() const { return fitting(area.width); }
    [[nodiscard]] int capacity() const { return columns() * fitting(area.height); }
    [[nodiscard]] Rect operator[](int index) const {
        const int row = index / columns();
        return {area.x + (side_px + kGapPx) * static_cast<float>(index % columns()),
                area.y + (side_px + kGapPx) * static_cast<float>(row), side_px, side_px};
    }

private:
    [[nodiscard]] int fitting(float length_px) const {
        return std::max(1, static_cast<int>((length_px + kGapPx) / (side_px + kGapPx)));
    }
};

} // namespace cohort::game
