#include "game/render/drawing/sprite.hpp"

#include <stb_image_resize.h>

#include "assets/sprites/image.hpp"
#include "game/platform/blend.hpp"

namespace cohort::game {
namespace {

constexpr int kVectorBytes = sizeof(FourPixels);
constexpr Pixel kSolidAlpha = 96;

/// Scales about the anchor, so that the layers of a frame stay in register.
sprites::Image rescaled(const sprites::Image& from, float scale) {
    if (scale == 1 || from.empty()) {
        return from;
    }
    const auto low = [&](int edge) { return static_cast<int>(std::floor(edge * scale)); };
    const auto high = [&](int edge) { return static_cast<int>(std::ceil(edge * scale)); };
    sprites::Image to{.left = low(from.left), .top = low(from.top), .channels = from.channels};
    to.width = high(from.left + from.width) - to.left;
    to.height = high(from.top + from.height) - to.top;
    to.pixels.resize(to.offset(0, to.height));
    stbir_resize_subpixel(from.pixels.data(), from.width, from.height, 0, to.pixels.data(),
                          to.width, to.height, 0, STBIR_TYPE_UINT8, from.channels,
                          from.channels == 4 ? 3 : STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_ZERO,
                          STBIR_EDGE_ZERO, STBIR_FILTER_CATMULLROM, STBIR_FILTER_CATMULLROM,
                          STBIR_COLORSPACE_LINEAR, nullptr, scale, scale,
                          to.left - from.left * scale, to.top - from.top * scale);
    return to;
}

/// `read(x, y)` gives each value.
template <class Value, class Read>
SpriteLayer<Value> layer_at(int left, int top, int width, int height, Read read) {
    constexpr int kLanes = kVectorBytes / sizeof(Value);
    const auto whole_vectors = [](int count) { return (count + kLanes - 1) / kLanes * kLanes; };
    SpriteLayer<Value> layer{left, top, {whole_vectors(width), height}};
    layer.runs.resize(height);
    for (int y = 0; y < height; ++y) {
        auto& run = layer.runs[y];
        for (int x = 0; x < width; ++x) {
            const Value value = read(x, y);
            layer.values.at(x, y) = value;
            if (value != 0) {
                run = {run.end == 0 ? x / kLanes * kLanes : run.begin, whole_vectors(x + 1)};
            }
        }
    }
    return layer;
}

template <class Value, class Read>
SpriteLayer<Value> layer_of(const sprites::Image& image, Read read) {
    return layer_at<Value>(image.left, image.top, image.width, image.height, [&](int x, int y) {
        return read(image.pixels.data() + image.offset(x, y));
    });
}

template <class Value>
SpriteLayer<Value> stretched_layer(const SpriteLayer<Value>& from, float scale) {
    const auto times = [](int length, float factor) {
        return static_cast<int>(static_cast<float>(length) * factor);
    };
    const float back = 1 / scale;
    return layer_at<Value>(
        times(from.left, scale), times(from.top, scale), times(from.values.width(), scale),
        times(from.values.height(), scale),
        [&](int x, int y) { return from.values.nearest(times(x, back), times(y, back)); });
}

std::vector<PixelRun> solid_runs(const Image& body) {
    std::vector<PixelRun> runs(body.height());
    for (int y = 0; y < body.height(); ++y) {
        int from = 0;
        for (int x = 0; x < body.width(); ++x) {
            if (body.at(x, y) < kOpaque) {
                from = x + 1;
            } else if (x + 1 - from > runs[y].end - runs[y].begin) {
                runs[y] = {from, x + 1};
            }
        }
    }
    return runs;
}

} // namespace

Rect Sprite::bounds() const {
    return {static_cast<float>(body.left), static_cast<float>(body.top),
            static_cast<float>(body.values.width()), static_cast<float>(body.values.height())};
}

bool Sprite::covers(Point offset, int slack) const {
    const int column = static_cast<int>(std::floor(offset.x)) - body.left;
    const int line = static_cast<int>(std::floor(offset.y)) - body.top;
    for (int y = line - slack; y <= line + slack; ++y) {
        for (int x = column - slack; x <= column + slack; ++x) {
            if (body.values.contains(x, y) && body.values.at(x, y) >> 24 >= kSolidAlpha) {
                return true;
            }
        }
    }
    return false;
}

std::size_t Sprite::bytes() const {
    return sizeof(Sprite) + sizeof(Pixel) * body.values.width() * body.values.height() +
           sizeof(std::uint8_t) * shadow.values.width() * shadow.values.height() +
           sizeof(body.runs[0]) * (body.runs.size() + solid.size() + shadow.runs.size());
}

Sprite stretched(const Sprite& sprite, float scale) {
    Sprite rough{stretched_layer(sprite.body, scale), stretched_layer(sprite.shadow, scale)};
    rough.solid = solid_runs(rough.body.values);
    return rough;
}

Sprite make_sprite(const sprites::Frame& frame, Pixel colour, float scale) {
    const sprites::Rgb tint{static_cast<std::uint8_t>(colour >> 16),
                            static_cast<std::uint8_t>(colour >> 8),
                            static_cast<std::uint8_t>(colour)};
    const auto premultiplied = [](const std::uint8_t* rgba) {
        const Pixel alpha = rgba[3];
        return alpha << 24 | scaled(Pixel{rgba[0]} << 16 | rgba[1] << 8 | rgba[2], alpha + 1);
    };
    Sprite sprite{layer_of<Pixel>(rescaled(sprites::tinted(frame, tint), scale), premultiplied),
                  layer_of<std::uint8_t>(rescaled(frame.shadow, scale),
                                         [](const std::uint8_t* grey) { return *grey; })};
    sprite.solid = solid_runs(sprite.body.values);
    return sprite;
}

} // namespace cohort::game
