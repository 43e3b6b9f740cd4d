#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cohort::sprites {

/// A rectangle of pixels, placed relative to an anchor: the point on the ground where its model
/// stands. Draw it with its top left corner at (anchor x + left, anchor y + top).
struct Image {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
    int channels = 1;                 ///< 1: grey. 4: red, green, blue and straight alpha.
    std::vector<std::uint8_t> pixels; ///< Row by row, with no padding.

    [[nodiscard]] bool empty() const { return pixels.empty(); }
    [[nodiscard]] std::size_t offset(int x, int y) const {
        return (static_cast<std::size_t>(y) * width + x) * channels;
    }
    bool operator==(const Image&) const = default;
};

/// One picture of a model. Each layer is trimmed on its own, and any may be empty.
struct Frame {
    Image body;   ///< RGBA. Parts in the player's colour are black here.
    Image shade;  ///< Grey: how much of the player's colour to add to the body.
    Image shadow; ///< Grey: how far to multiply the ground towards kShadowColour.

    bool operator==(const Frame&) const = default;
};

/// A colour as the screen shows it.
struct Rgb {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
};

inline constexpr Rgb kShadowColour{0x46, 0x54, 0x6e};

/// The frame's body in a player's colour.
[[nodiscard]] Image tinted(const Frame& frame, Rgb colour);

/// The image without its blank margins: those whose last channel is zero.
[[nodiscard]] Image trimmed(const Image& image);

[[nodiscard]] std::string encode_png(const Image& image);

/// Nothing if the bytes are not a PNG of a sprite's size.
[[nodiscard]] std::optional<Image> decode_png(std::string_view bytes, int channels);

} // namespace cohort::sprites
