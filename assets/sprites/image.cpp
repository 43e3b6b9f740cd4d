#include "assets/sprites/image.hpp"

#include <algorithm>
#include <memory>

#include <stb_image.h>
#include <stb_image_write.h>

namespace cohort::sprites {
namespace {

constexpr int kMaxSidePixels = 4096;

void add_colour(std::uint8_t& channel, int colour, int shade) {
    channel = static_cast<std::uint8_t>(std::min(255, channel + (colour * shade + 127) / 255));
}

} // namespace

Image tinted(const Frame& frame, Rgb colour) {
    Image body = frame.body;
    const Image& shade = frame.shade;
    const int shift_x = shade.left - body.left;
    const int shift_y = shade.top - body.top;
    for (int y = std::max(0, -shift_y); y < std::min(shade.height, body.height - shift_y); ++y) {
        for (int x = std::max(0, -shift_x); x < std::min(shade.width, body.width - shift_x); ++x) {
            const int amount = shade.pixels[shade.offset(x, y)];
            std::uint8_t* pixel = &body.pixels[body.offset(x + shift_x, y + shift_y)];
            add_colour(pixel[0], colour.red, amount);
            add_colour(pixel[1], colour.green, amount);
            add_colour(pixel[2], colour.blue, amount);
        }
    }
    return body;
}

Image trimmed(const Image& image) {
    int left = image.width;
    int top = image.height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.pixels[image.offset(x, y) + image.channels - 1] != 0) {
                left = std::min(left, x);
                top = std::min(top, y);
                right = std::max(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    if (right == 0) {
        return {.channels = image.channels};
    }
    Image result{image.left + left, image.top + top, right - left, bottom - top, image.channels};
    for (int y = top; y < bottom; ++y) {
        const std::uint8_t* row = image.pixels.data();
        result.pixels.insert(result.pixels.end(), row + image.offset(left, y),
                             row + image.offset(right, y));
    }
    return result;
}

std::string encode_png(const Image& image) {
    std::string bytes;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    };
    if (!image.empty()) {
        stbi_write_png_to_func(append, &bytes, image.width, image.height, image.channels,
                               image.pixels.data(), 0);
    }
    return bytes;
}

std::optional<Image> decode_png(std::string_view bytes, int channels) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto size = static_cast<int>(bytes.size());
    Image image{.channels = channels};
    int stored_channels = 0;
    if (stbi_info_from_memory(data, size, &image.width, &image.height, &stored_channels) == 0 ||
        std::max(image.width, image.height) > kMaxSidePixels) {
        return std::nullopt;
    }
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load_from_memory(data, size, &image.width, &image.height, &stored_channels, channels),
        &stbi_image_free};
    if (!pixels) {
        return std::nullopt;
    }
    image.pixels.assign(pixels.get(), pixels.get() + image.offset(0, image.height));
    return image;
}

} // namespace cohort::sprites
