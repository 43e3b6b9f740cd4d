#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "game/platform/geometry.hpp"
#include "game/platform/image.hpp"

namespace cohort::game::ui {

/// Paints small pictures in relief. Every shape gets a dark outline and a bevel lit from the upper
/// left, and lies on top of the shapes before it. Coordinates run from 0 to 100 at any size, and
/// colours are written 0xRRGGBB.
class Emboss {
public:
    explicit Emboss(int side_px);

    /// Turns the shapes that follow clockwise about the centre.
    void turn(float degrees);

    void disc(std::uint32_t colour, Point centre, float radius);
    void box(std::uint32_t colour, Point low, Point high, float rounding = 0);
    void shape(std::uint32_t colour, std::initializer_list<Point> corners, float rounding = 0);
    void stroke(std::uint32_t colour, std::initializer_list<Point> path, float width);
    /// Angles are in degrees, clockwise from three o'clock.
    void arc(std::uint32_t colour, Point centre, float radius, float width, float from = 0,
             float to = 360);

    [[nodiscard]] Image image() const;

private:
    struct Paint {
        float red{};
        float green{};
        float blue{};
        float alpha{};
    };

    template <class Distance>
    void paint(std::uint32_t colour, const Distance& distance);

    int side_;
    float sine_{0};
    float cosine_{1};
    std::vector<Paint> premultiplied_;
};

} // namespace cohort::game::ui
