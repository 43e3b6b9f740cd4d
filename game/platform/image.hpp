#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "game/base/errors/result.hpp"

namespace cohort::game {

/// 0xAARRGGBB.
using Pixel = std::uint32_t;

inline constexpr Pixel kOpaque = 0xff000000;

/// Swaps red and blue, which turns a `Pixel` into an ImGui colour, and back.
[[nodiscard]] constexpr std::uint32_t imgui_colour(Pixel pixel) {
    return (pixel & 0xff00ff00) | (pixel >> 16 & 0xff) | (pixel & 0xff) << 16;
}

/// Some neighbouring rows of an image.
struct Rows {
    int top = 0;
    int bottom = 0; ///< The first that is not among them.
};

/// A grid of values in memory, row after row.
template <class Value>
class Plane {
public:
    Plane() = default;
    Plane(int width, int height, Value fill = {})
        : width_{width}, height_{height}, values_(static_cast<std::size_t>(width) * height, fill) {}

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] Rows rows() const { return {0, height_}; }
    [[nodiscard]] bool empty() const { return values_.empty(); }
    [[nodiscard]] bool contains(int x, int y) const {
        return x >= 0 && y >= 0 && x < width_ && y < height_;
    }
    [[nodiscard]] Value* row(int y) { return values_.data() + std::ptrdiff_t{y} * width_; }
    [[nodiscard]] const Value* row(int y) const {
        return values_.data() + std::ptrdiff_t{y} * width_;
    }
    [[nodiscard]] Value& at(int x, int y) { return row(y)[x]; }
    [[nodiscard]] const Value& at(int x, int y) const { return row(y)[x]; }

    /// The value at the nearest place inside.
    [[nodiscard]] const Value& nearest(int x, int y) const {
        return at(x < 0 ? 0 : (x < width_ ? x : width_ - 1),
                  y < 0 ? 0 : (y < height_ ? y : height_ - 1));
    }

    /// Sets the size and every value, keeping the memory.
    void reset(int width, int height, Value fill = {}) {
        width_ = width;
        height_ = height;
        values_.assign(static_cast<std::size_t>(width) * height, fill);
    }

    friend bool operator==(const Plane&, const Plane&) = default;

private:
    int width_ = 0;
    int height_ = 0;
    std::vector<Value> values_;
};

using Image = Plane<Pixel>;

/// Writes the colours, without alpha.
[[nodiscard]] Result<> save_png(const Image& image, const std::filesystem::path& path);

} // namespace cohort::game
