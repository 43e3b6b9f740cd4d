#include "game/ui/widgets/emboss.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace cohort::game::ui {
namespace {

constexpr float kCanvas = 100;
constexpr float kOutline = 2.6F;
constexpr float kBevel = 5.5F;
constexpr float kRadiansPerDegree = std::numbers::pi_v<float> / 180;

float span_of(float x, float y) {
    return std::sqrt(x * x + y * y);
}

float to_segment(Point p, Point a, Point b) {
    const float dx = b.x - a.x;
    const float dy = b.y - a.y;
    const float along =
        std::clamp(((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy + 1e-6F), 0.F, 1.F);
    return span_of(p.x - a.x - along * dx, p.y - a.y - along * dy);
}

float to_polygon(Point p, std::initializer_list<Point> corners) {
    float nearest = std::numeric_limits<float>::max();
    bool inside = false;
    Point a = *(corners.end() - 1);
    for (const Point b : corners) {
        nearest = std::min(nearest, to_segment(p, a, b));
        if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) * (b.x - a.x) / (b.y - a.y)) {
            inside = !inside;
        }
        a = b;
    }
    return inside ? -nearest : nearest;
}

/// One channel of `colour`, lightened towards white or darkened towards black.
float lit_channel(std::uint32_t colour, int shift, float light) {
    const float base = static_cast<float>((colour >> shift) & 0xFFU) / 255;
    return light > 0 ? base + (1 - base) * light : base * (1 + light);
}

} // namespace

Emboss::Emboss(int side_px)
    : side_{side_px}, premultiplied_(static_cast<std::size_t>(side_px * side_px)) {}

void Emboss::turn(float degrees) {
    sine_ = std::sin(degrees * kRadiansPerDegree);
    cosine_ = std::cos(degrees * kRadiansPerDegree);
}

template <class Distance>
void Emboss::paint(std::uint32_t colour, const Distance& distance) {
    const float pixel = kCanvas / static_cast<float>(side_);
    const auto at = [&](float x, float y) {
        x -= kCanvas / 2;
        y -= kCanvas / 2;
        return distance(
            Point{x * cosine_ + y * sine_ + kCanvas / 2, y * cosine_ - x * sine_ + kCanvas / 2});
    };
    const auto cover = [](Paint& under, Paint over) {
        under.red += (over.red - under.red) * over.alpha;
        under.green += (over.green - under.green) * over.alpha;
        under.blue += (over.blue - under.blue) * over.alpha;
        under.alpha += (1 - under.alpha) * over.alpha;
    };
    for (int index = 0; index < side_ * side_; ++index) {
        const int row = index / side_;
        const float x = (static_cast<float>(index % side_) + 0.5F) * pixel;
        const float y = (static_cast<float>(row) + 0.5F) * pixel;
        const float outside = at(x, y);
        if (outside > kOutline + pixel) {
            continue;
        }
        const float facing_light = (at(x - 0.6F, y - 0.8F) - at(x + 0.6F, y + 0.8F)) / 2;
        const float on_bevel = std::clamp(1 + outside / kBevel, 0.F, 1.F);
        const float light = 0.55F * facing_light * on_bevel + 0.25F * (0.4F - y / kCanvas);
        Paint& under = premultiplied_[static_cast<std::size_t>(index)];
        cover(under, {0.07F, 0.04F, 0.02F,
                      0.85F * std::clamp(0.5F - (outside - kOutline) / pixel, 0.F, 1.F)});
        cover(under, {lit_channel(colour, 16, light), lit_channel(colour, 8, light),
                      lit_channel(colour, 0, light), std::clamp(0.5F - outside / pixel, 0.F, 1.F)});
    }
}

void Emboss::disc(std::uint32_t colour, Point centre, float radius) {
    paint(colour, [&](Point p) { return span_of(p.x - centre.x, p.y - centre.y) - radius; });
}

void Emboss::box(std::uint32_t colour, Point low, Point high, float rounding) {
    low = {low.x + rounding, low.y + rounding};
    high = {high.x - rounding, high.y - rounding};
    shape(colour, {low, {high.x, low.y}, high, {low.x, high.y}}, rounding);
}

void Emboss::shape(std::uint32_t colour, std::initializer_list<Point> corners, float rounding) {
    paint(colour, [&](Point p) { return to_polygon(p, corners) - rounding; });
}

void Emboss::stroke(std::uint32_t colour, std::initializer_list<Point> path, float width) {
    paint(colour, [&](Point p) {
        float nearest = std::numeric_limits<float>::max();
        for (const Point* end = path.begin() + 1; end < path.end(); ++end) {
            nearest = std::min(nearest, to_segment(p, *(end - 1), *end));
        }
        return nearest - width / 2;
    });
}

void Emboss::arc(std::uint32_t colour, Point centre, float radius, float width, float from,
                 float to) {
    const auto end_at = [&](float degrees) {
        return Point{radius * std::cos(degrees * kRadiansPerDegree),
                     radius * std::sin(degrees * kRadiansPerDegree)};
    };
    const Point first = end_at(from);
    const Point last = end_at(to);
    paint(colour, [&](Point p) {
        p = {p.x - centre.x, p.y - centre.y};
        const float swept = std::fmod(std::atan2(p.y, p.x) / kRadiansPerDegree - from + 720, 360.F);
        if (swept <= to - from) {
            return std::abs(span_of(p.x, p.y) - radius) - width / 2;
        }
        return std::min(span_of(p.x - first.x, p.y - first.y),
                        span_of(p.x - last.x, p.y - last.y)) -
               width / 2;
    });
}

Image Emboss::image() const {
    Image picture{side_, side_};
    std::ranges::transform(premultiplied_, picture.row(0), [](const Paint& paint) {
        const float alpha = std::max(paint.alpha, 1e-4F);
        Pixel pixel = 0;
        for (const float channel :
             {paint.alpha, paint.red / alpha, paint.green / alpha, paint.blue / alpha}) {
            pixel = pixel << 8 | static_cast<Pixel>(std::clamp(channel, 0.F, 1.F) * 255);
        }
        return pixel;
    });
    return picture;
}

} // namespace cohort::game::ui
