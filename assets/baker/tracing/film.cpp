#include "assets/baker/tracing/film.hpp"

namespace cohort::baker {
namespace {

constexpr Vec3 kOutlineColour{0.10, 0.075, 0.047};

/// Shadows keep five bits: finer steps cannot be seen, and they double the size of the PNG.
constexpr unsigned kShadowBits = 0xf8;

/// A summary of the four pixels beside one.
struct Neighbours {
    Vec3 colour;
    double coverage = 0;
    double most_coverage = 0;
    double in_front = 0; ///< From 0 to 1: how clearly one of them is nearer to the eye.
};

Neighbours neighbours_of(const Film& film, int x, int y) {
    Neighbours all;
    for (const Exposure* other :
         {&film.near(x - 1, y), &film.near(x + 1, y), &film.near(x, y - 1), &film.near(x, y + 1)}) {
        all.colour += other->colour;
        all.coverage += other->coverage;
        all.most_coverage = std::max(all.most_coverage, other->coverage);
        if (other->coverage > 0.5) {
            const double step = film.near(x, y).depth - other->depth;
            all.in_front = std::max(all.in_front, smoothstep(0.12, 0.4, step));
        }
    }
    return all;
}

double blurred_shadow(const Film& film, int x, int y) {
    double sum = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            sum += film.near(x + dx, y + dy).shadow * (2 - std::abs(dx)) * (2 - std::abs(dy));
        }
    }
    return sum / 16;
}

std::uint8_t to_byte(double value) {
    return static_cast<std::uint8_t>(std::lround(saturate(value) * 255));
}

void develop_body(const Film& film, const Look& look, int x, int y, sprites::Frame& frame) {
    const Exposure& pixel = film.near(x, y);
    const Neighbours beside = neighbours_of(film, x, y);
    const double outline = look.outline * beside.most_coverage * (1 - pixel.coverage);
    const double alpha = pixel.coverage + outline;
    if (alpha < 0.01) {
        return;
    }
    Vec3 colour = pixel.colour;
    if (pixel.coverage > 0.9 && beside.coverage > 3.6 && pixel.player_shade == 0) {
        colour += (colour - beside.colour * (pixel.coverage / beside.coverage)) * look.sharpen;
    }
    const double crease = look.outline + look.sharpen > 0 ? 0.14 + 0.25 * look.outline : 0;
    const double brightness = 1 - beside.in_front * crease;
    colour = (colour * brightness + kOutlineColour * outline) * (1 / alpha);

    std::uint8_t* body = &frame.body.pixels[frame.body.offset(x, y)];
    body[0] = to_byte(colour.x);
    body[1] = to_byte(colour.y);
    body[2] = to_byte(colour.z);
    body[3] = to_byte(alpha);
    frame.shade.pixels[frame.shade.offset(x, y)] = to_byte(pixel.player_shade * brightness / alpha);
}

} // namespace

sprites::Frame develop(const Film& film, const Look& look) {
    const auto layer = [&](int channels) {
        return sprites::Image{film.left,  film.top,
                              film.width, film.height,
                              channels,   std::vector<std::uint8_t>(film.pixels.size() * channels)};
    };
    sprites::Frame frame{layer(4), layer(1), layer(1)};
    for (int y = 0; y < film.height; ++y) {
        for (int x = 0; x < film.width; ++x) {
            develop_body(film, look, x, y, frame);
            frame.shadow.pixels[frame.shadow.offset(x, y)] =
                to_byte(blurred_shadow(film, x, y) * look.shadow) & kShadowBits;
        }
    }
    return frame;
}

} // namespace cohort::baker
