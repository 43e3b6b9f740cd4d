#include "game/render/drawing/canvas.hpp"

#include <algorithm>
#include <array>

#include "assets/sprites/image.hpp"

namespace cohort::game {
namespace {

constexpr Pixel kColourBits = 0xffffff;

/// Replaces each vector of `to` under the layer by `merge(old, layer's)`.
template <class Vector, class Value, class Merge>
void stamp(Plane<Value>& to, Rows rows, const SpriteLayer<Value>& layer,
           std::span<const PixelRun> runs, Point anchor, Merge merge) {
    constexpr int kLanes = sizeof(Vector) / sizeof(Value);
    const int left = nearest_pixel(anchor.x) + layer.left;
    const int top = nearest_pixel(anchor.y) + layer.top;
    const auto merge_bytes = [&](Value* under, const Value* over, std::size_t bytes) {
        Vector old{};
        Vector added_part{};
        std::memcpy(&old, under, bytes);
        std::memcpy(&added_part, over, bytes);
        const Vector merged = merge(old, added_part);
        std::memcpy(under, &merged, bytes);
    };
    const int last_row = std::min(layer.values.height(), rows.bottom - top);
    for (int y = std::max(0, rows.top - top); y < last_row; ++y) {
        const Value* over = layer.values.row(y);
        Value* under = to.row(top + y);
        const int end = std::min(runs[y].end, to.width() - left);
        int x = std::max(runs[y].begin, -left);
        for (; x + kLanes <= end; x += kLanes) {
            merge_bytes(under + left + x, over + x, sizeof(Vector));
        }
        if (x < end) {
            merge_bytes(under + left + x, over + x, (end - x) * sizeof(Value));
        }
    }
}

FourPixels over(FourPixels under, FourPixels body, Pixel kept_bits) {
    return scaled(under, kFullWeight - (body >> 24)) + (body & kept_bits);
}

/// Premultiplied pixels by a light whose alpha is their opacity.
FourPixels styled(FourPixels body, FourPixels light, FourPixels gloom) {
    const FourPixels dimmed = multiplied(body, light);
    return added(dimmed, scaled(gloom, dimmed >> 24));
}

} // namespace

void dim(Sprite& sprite) {
    Image& body = sprite.body.values;
    const FourPixels gloom = four_of(multiplied(kDarkness, ~kDimLight));
    for (int i = 0; i < body.width() * body.height(); i += kPixelsAtOnce) {
        store_pixels(body.row(0) + i,
                     styled(load_pixels(body.row(0) + i), four_of(kDimLight), gloom));
    }
}

void Canvas::body(const Sprite& sprite, Point anchor, const SpriteStyle& style,
                  std::span<const PixelRun> runs) {
    runs = runs.empty() ? std::span<const PixelRun>{sprite.body.runs} : runs;
    const Pixel kept = style.hides ? ~Pixel{0} : kColourBits;
    if (style.light == kFullLight && style.opacity == kFullWeight) {
        stamp<FourPixels>(image_, rows_, sprite.body, runs, anchor,
                          [=](FourPixels under, FourPixels top) { return over(under, top, kept); });
        return;
    }
    const FourPixels light = four_of(scaled(style.light | kOpaque, style.opacity));
    const FourPixels gloom = four_of(multiplied(kDarkness, ~style.light));
    stamp<FourPixels>(image_, rows_, sprite.body, runs, anchor,
                      [=](FourPixels under, FourPixels top) {
                          return over(under, styled(top, light, gloom), kept);
                      });
}

void Canvas::hidden_outline(const Sprite& sprite, Point anchor, Pixel colour) {
    constexpr Pixel kSolid = 200;
    constexpr std::uint32_t kInsideWeight = 56;
    const Image& shape = sprite.body.values;
    const int left = nearest_pixel(anchor.x) + sprite.body.left;
    const int top = nearest_pixel(anchor.y) + sprite.body.top;
    const auto solid = [&](int x, int y) {
        return shape.contains(x, y) && shape.at(x, y) >> 24 >= kSolid;
    };
    const auto hidden = [&](int x, int y) {
        return image_.contains(left + x, top + y) && image_.at(left + x, top + y) >> 24 >= kSolid &&
               solid(x, y);
    };

    // A hidden toe needs no outline, and most units are not hidden at all: a few probes tell.
    constexpr int kProbeStep = 5;
    constexpr int kHiddenProbes = 3;
    int probes = 0;
    for (int y = kProbeStep / 2; y < shape.height(); y += kProbeStep) {
        for (int x = sprite.body.runs[y].begin; x < sprite.body.runs[y].end; x += kProbeStep) {
            probes += hidden(x, y) ? 1 : 0;
        }
    }
    for (int y = 0; probes >= kHiddenProbes && y < shape.height(); ++y) {
        for (int x = sprite.body.runs[y].begin; x < sprite.body.runs[y].end; ++x) {
            if (hidden(x, y)) {
                const bool inside =
                    solid(x - 1, y) && solid(x + 1, y) && solid(x, y - 1) && solid(x, y + 1);
                Pixel& pixel = image_.at(left + x, top + y);
                pixel = mixed(pixel, colour | kOpaque, inside ? kInsideWeight : kFullWeight);
            }
        }
    }
}

void Canvas::dab(int x, int y, Pixel colour, float coverage) {
    if (coverage > 0 && x >= 0 && x < image_.width() && y >= rows_.top && y < rows_.bottom) {
        const auto weight = static_cast<std::uint32_t>(std::min(coverage, 1.0f) *
                                                       static_cast<float>(weight_of(colour >> 24)));
        image_.at(x, y) = mixed(image_.at(x, y), colour & kColourBits, weight);
    }
}

void Canvas::fill(Rect area, Pixel colour) {
    const int left = std::max(nearest_pixel(area.x), 0);
    const int right = std::min(nearest_pixel(area.x + area.width), image_.width());
    const int bottom = std::min(nearest_pixel(area.y + area.height), rows_.bottom);
    for (int y = std::max(nearest_pixel(area.y), rows_.top); y < bottom && left < right; ++y) {
        blend_run(image_.row(y) + left, right - left, colour);
    }
}

void Canvas::line(Point from, Point to, float width_px, Pixel colour) {
    if (std::max(from.y, to.y) + width_px + 1 < static_cast<float>(rows_.top) ||
        std::min(from.y, to.y) - width_px - 1 > static_cast<float>(rows_.bottom)) {
        return;
    }
    const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    if (steep) {
        from = {from.y, from.x};
        to = {to.y, to.x};
    }
    if (from.x > to.x) {
        std::swap(from, to);
    }
    if (from.x == to.x) {
        return;
    }
    const float slope = (to.y - from.y) / (to.x - from.x);
    const float reach = width_px * std::sqrt(1 + slope * slope) / 2 + 0.5f;
    const int end = std::min(nearest_pixel(to.x), steep ? image_.height() : image_.width());
    for (int along = std::max(nearest_pixel(from.x), 0); along < end; ++along) {
        const float middle = from.y + slope * (static_cast<float>(along) + 0.5f - from.x);
        for (int across = nearest_pixel(middle - reach); across < nearest_pixel(middle + reach);
             ++across) {
            dab(steep ? across : along, steep ? along : across, colour,
                reach - std::abs(static_cast<float>(across) + 0.5f - middle));
        }
    }
}

void Canvas::outline(std::span<const Point> corners, float width_px, Pixel colour) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
        line(corners[i], corners[(i + 1) % corners.size()], width_px, colour);
    }
}

void Canvas::fill_convex(std::span<const Point> corners, Pixel colour) {
    const auto [highest, lowest] = std::ranges::minmax(corners, {}, &Point::y);
    const int bottom = std::min(nearest_pixel(lowest.y), rows_.bottom);
    for (int y = std::max(nearest_pixel(highest.y), rows_.top); y < bottom; ++y) {
        const float level = static_cast<float>(y) + 0.5f;
        auto left = static_cast<float>(image_.width());
        float right = 0;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Point a = corners[i];
            const Point b = corners[(i + 1) % corners.size()];
            if ((a.y <= level) != (b.y <= level)) {
                const float x = a.x + (b.x - a.x) * (level - a.y) / (b.y - a.y);
                left = std::min(left, x);
                right = std::max(right, x);
            }
        }
        fill({left, static_cast<float>(y), right - left, 1}, colour);
    }
}

void Canvas::ring(Point centre, float radius_px, float width_px, Pixel colour) {
    const float reach = width_px / 2 + 0.5f;
    const float outer = radius_px + 2 * reach;
    const float inner = std::max(radius_px - 2 * reach, 0.0f);
    const int bottom = std::min(nearest_pixel(centre.y + outer / 2), rows_.bottom);
    for (int y = std::max(nearest_pixel(centre.y - outer / 2), rows_.top); y < bottom; ++y) {
        const float dy = 2 * (static_cast<float>(y) + 0.5f - centre.y);
        const float far = std::sqrt(std::max(outer * outer - dy * dy, 0.0f));
        const float near = std::sqrt(std::max(inner * inner - dy * dy, 0.0f));
        for (const auto& [from, to] : {std::pair{-far, -near}, std::pair{near, far}}) {
            for (int x = nearest_pixel(centre.x + from); x < nearest_pixel(centre.x + to); ++x) {
                const float dx = static_cast<float>(x) + 0.5f - centre.x;
                const float radius = length({dx, dy});
                // Dividing by the gradient keeps the stroke's width even all the way round.
                const float gradient = std::max(length({dx, 2 * dy}), 1e-3f);
                dab(x, y, colour, reach - std::abs(radius - radius_px) * radius / gradient);
            }
        }
    }
}

void Shadows::clear(const Image& ground, Rows rows) {
    depth_.reset(ground.width(), rows.bottom - rows.top);
    top_ = rows.top;
}

void Shadows::add(const Sprite& sprite, Point anchor) {
    using Depths = std::uint8_t __attribute__((vector_size(16)));
    stamp<Depths>(depth_, depth_.rows(), sprite.shadow, sprite.shadow.runs,
                  Point{anchor.x, static_cast<float>(nearest_pixel(anchor.y) - top_)},
                  [](Depths a, Depths b) { return a > b ? a : b; });
}

void Shadows::darken(Image& ground) const {
    constexpr sprites::Rgb kShade = sprites::kShadowColour;
    constexpr Pixel kTaken =
        ~Pixel{kShade.red << 16 | kShade.green << 8 | kShade.blue} & kColourBits;
    using Bytes = std::uint8_t __attribute__((vector_size(16)));
    using Halves = std::uint16_t __attribute__((vector_size(16)));
    const std::uint8_t* depths = depth_.row(0);
    Pixel* pixels = ground.row(top_);
    const int count = depth_.width() * depth_.height();
    for (int i = 0; i < count; i += kPixelsAtOnce) {
        std::uint32_t four = 0;
        std::memcpy(&four, depths + i, sizeof four);
        if (four != 0) {
            // Widened in two steps, each of which is one instruction.
            const auto halves = std::bit_cast<Halves>(
                __builtin_shufflevector(std::bit_cast<Bytes>(FourPixels{four}), Bytes{}, 0, 16, 1,
                                        17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
            const auto weights = std::bit_cast<FourPixels>(
                __builtin_shufflevector(halves, Halves{}, 0, 8, 1, 9, 2, 10, 3, 11));
            store_pixels(pixels + i,
                         multiplied(load_pixels(pixels + i), ~scaled(four_of(kTaken), weights)));
        }
    }
}

} // namespace cohort::game
