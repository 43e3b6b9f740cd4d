#pragma once

#include <algorithm>
#include <cmath>

namespace cohort::game {

/// A place or an offset in the window, in ImGui's pixels: x runs right and y down.
struct Point {
    float x = 0;
    float y = 0;

    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator*(Point a, float k) { return {a.x * k, a.y * k}; }
    friend constexpr bool operator==(Point, Point) = default;
};

[[nodiscard]] inline float length(Point p) {
    return std::sqrt(p.x * p.x + p.y * p.y);
}

/// A part of the window.
struct Rect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    /// The rectangle with these opposite corners, in either order.
    [[nodiscard]] static constexpr Rect between(Point a, Point b) {
        const Point low{std::min(a.x, b.x), std::min(a.y, b.y)};
        return {low.x, low.y, std::max(a.x, b.x) - low.x, std::max(a.y, b.y) - low.y};
    }

    [[nodiscard]] constexpr Point top_left() const { return {x, y}; }
    [[nodiscard]] constexpr Point bottom_right() const { return {x + width, y + height}; }
    [[nodiscard]] constexpr Point centre() const { return {x + width / 2, y + height / 2}; }
    [[nodiscard]] constexpr bool contains(Point p) const {
        return p.x >= x && p.y >= y && p.x < x + width && p.y < y + height;
    }
    [[nodiscard]] constexpr bool touches(const Rect& other) const {
        return x <= other.x + other.width && other.x <= x + width && y <= other.y + other.height &&
               other.y <= y + height;
    }
    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

} // namespace cohort::game
