#include "assets/baker/tracing/camera.hpp"

#include "assets/baker/tracing/film.hpp"
#include "assets/baker/tracing/lighting.hpp"
#include "assets/sprites/sheet.hpp"

namespace cohort::baker {
namespace {

constexpr double kEyeDistance = 16;

/// Shadows are soft, and blurred afterwards, so they need fewer rays than bodies.
/// No two spots in a pixel are level, or the shadow of a spear would break into dashes.
constexpr std::array<Vec3, 4> kShadowSpots{
    {{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}}};

/// Maps the world to pixels: x right and y down from `centre`.
struct Lens {
    Vec3 centre;
    double pixels_per_unit = kPixelsPerUnit;

    [[nodiscard]] Vec3 project(Vec3 point) const {
        const Vec3 offset = point - centre;
        return Vec3{dot(offset, kScreenRight), -dot(offset, kScreenUp), 0} * pixels_per_unit;
    }
    [[nodiscard]] Vec3 unproject(double x, double y) const {
        return centre + (kScreenRight * x - kScreenUp * y) * (1 / pixels_per_unit);
    }
    [[nodiscard]] Ray ray(double x, double y) const {
        return {unproject(x, y) + kToEye * kEyeDistance, -kToEye};
    }
};

double distance_to_ground(const Ray& ray) {
    return ray.origin.z / kToEye.z;
}

double reach_of(const Ray& ray, const Look& look) {
    return look.grounded ? distance_to_ground(ray) : 2 * kEyeDistance;
}

Bounds body_area(const Shape& shape, const Lens& lens) {
    Bounds area;
    for (unsigned corner = 0; corner < 8; ++corner) {
        area.include(lens.project(shape.bounds.corner(corner)));
    }
    return area;
}

/// The pixels of ground from which a shape may keep the sun or the sky.
Bounds shadow_area(const Shape& shape, const Lens& lens, const Look& look) {
    const double gap = std::max(0.0, shape.bounds.low.z);
    const double sky_reach = std::max(0.0, look.occlusion_reach - gap * 0.7);
    const double margin = std::max(sky_reach, shape.bounds.high.z * 0.1) * lens.pixels_per_unit;
    Bounds area;
    for (unsigned index = 0; index < 8; ++index) {
        const Vec3 corner = shape.bounds.corner(index);
        area.include(lens.project(corner - kToSun * (std::max(0.0, corner.z) / kToSun.z)));
        if (sky_reach > 0) {
            area.include(lens.project({corner.x, corner.y, 0}));
        }
    }
    return {area.low - Vec3{margin, margin / 2}, area.high + Vec3{margin, margin / 2}};
}

/// Which pixels of a film are worth tracing. Most of a frame is empty.
class Stencil {
public:
    explicit Stencil(const Film& film) : film_{film}, marks_(film.pixels.size()) {}

    void mark(const Bounds& area) {
        const int left = std::clamp(pixel(area.low.x) - film_.left, 0, film_.width);
        const int right = std::clamp(pixel(area.high.x) - film_.left + 1, left, film_.width);
        const int bottom = std::min(pixel(area.high.y) - film_.top + 1, film_.height);
        for (int y = std::max(pixel(area.low.y) - film_.top, 0); y < bottom; ++y) {
            std::fill_n(marks_.begin() + y * film_.width + left, right - left, 1);
        }
    }
    [[nodiscard]] bool marked(int x, int y) const { return marks_[y * film_.width + x] != 0; }

    static int pixel(double position) { return static_cast<int>(std::floor(position)); }

private:
    const Film& film_;
    std::vector<std::uint8_t> marks_;
};

/// Traces the pixels of one mesh.
class Exposer {
public:
    Exposer(const Mesh& mesh, const Look& look, const Lens& lens)
        : tracer_{mesh}, lighting_{tracer_, look}, look_{look}, lens_{lens} {}

    [[nodiscard]] Exposure body(int x, int y) const {
        const int side = look_.samples_per_side;
        const int count = side * side;
        // The stride parts the direction of a shadow ray from the sample's place in the pixel.
        constexpr int kStride = 7;
        const auto first = static_cast<int>(cell_noise(x, y) * count);
        Exposure sum;
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                const Ray ray = lens_.ray(x + (column + 0.5) / side, y + (row + 0.5) / side);
                add_sample(sum, ray, (first + (row * side + column) * kStride) % count);
            }
        }
        return {sum.colour * (1.0 / count), sum.player_shade / count, sum.coverage / count,
                sum.coverage > 0 ? sum.depth / sum.coverage : 0};
    }

    [[nodiscard]] double shadow(int x, int y) const {
        // Each square of four pixels shares out the whole pattern, and the blur joins it again.
        int sample = (x & 1) + 2 * (y & 1);
        double sum = 0;
        for (const Vec3 spot : kShadowSpots) {
            const Ray ray = lens_.ray(x + spot.x, y + spot.y);
            sum += lighting_.ground_shadow(ray.point(distance_to_ground(ray)),
                                           sample % lighting_.samples());
            sample += 4;
        }
        return std::min(1.0, sum / kShadowSpots.size());
    }

private:
    /// Follows a ray through any glows to the first solid.
    void add_sample(Exposure& sum, Ray ray, int sample) const {
        for (double clear = 1; clear > 0.02;) {
            const Hit hit = tracer_.nearest(ray, reach_of(ray, look_));
            if (hit.shape == nullptr) {
                return;
            }
            const Material& material = hit.shape->material;
            const Vec3 point = ray.point(hit.distance);
            double weight = clear;
            if (material.finish == Finish::Glow) {
                weight *= saturate(material.gain * std::pow(dot(hit.normal(), kToEye), 2));
            }
            const Vec3 colour = lighting_.shade(hit, point, sample) * weight;
            if (material.player) {
                sum.player_shade += colour.y;
            } else {
                sum.colour += colour;
            }
            sum.coverage += weight;
            sum.depth -= dot(point, kToEye) * weight;
            clear -= weight;
            ray.origin = ray.point(hit.distance + 1e-4);
        }
    }

    Tracer tracer_;
    Lighting lighting_;
    Look look_;
    Lens lens_;
};

sprites::Frame expose(const Mesh& mesh, const Look& look, const Lens& lens, Film film) {
    film.pixels.resize(static_cast<std::size_t>(film.width) * film.height);
    Stencil bodies{film};
    Stencil shadows{film};
    for (const Shape& shape : mesh.shapes()) {
        bodies.mark(body_area(shape, lens));
        if (look.shadow > 0) {
            shadows.mark(shadow_area(shape, lens, look));
        }
    }
    const Exposer exposer{mesh, look, lens};
    for (int y = 0; y < film.height; ++y) {
        for (int x = 0; x < film.width; ++x) {
            Exposure& pixel = film.at(x, y);
            if (bodies.marked(x, y)) {
                pixel = exposer.body(film.left + x, film.top + y);
            }
            if (shadows.marked(x, y)) {
                // Rays from inside a solid meet nothing, so hidden ground is simply called dark.
                constexpr double kHiddenGround = 0.85;
                const bool hidden = pixel.coverage > 0.9;
                pixel.shadow = hidden ? kHiddenGround : exposer.shadow(film.left + x, film.top + y);
            }
        }
    }
    return develop(film, look);
}

/// The smallest square that shows all of a mesh. Bounding boxes are too loose, so it is traced.
Focus whole_of(const Mesh& mesh, const Look& look) {
    constexpr int kSteps = 120;
    const Lens lens{{}, 1};
    Bounds loose;
    for (const Shape& shape : mesh.shapes()) {
        loose.include(body_area(shape, lens));
    }
    const Tracer tracer{mesh};
    Bounds seen;
    for (int row = 0; row <= kSteps; ++row) {
        for (int column = 0; column <= kSteps; ++column) {
            const Vec3 p =
                loose.low + loose.size() * Vec3{1.0 * column, 1.0 * row} * (1.0 / kSteps);
            const Ray ray = lens.ray(p.x, p.y);
            if (tracer.nearest(ray, reach_of(ray, look)).shape != nullptr) {
                seen.include(p);
            }
        }
    }
    constexpr double kMargin = 1.1;
    return {lens.unproject(seen.centre().x, seen.centre().y),
            std::max(seen.size().x, seen.size().y) * kMargin};
}

} // namespace

sprites::Frame photograph(const Mesh& mesh, const Look& look) {
    constexpr int kBorder = 2;
    const Lens lens;
    Bounds area{{}, {}};
    for (const Shape& shape : mesh.shapes()) {
        area.include(body_area(shape, lens));
        if (look.shadow > 0) {
            area.include(shadow_area(shape, lens, look));
        }
    }
    const Film film{Stencil::pixel(area.low.x) - kBorder, Stencil::pixel(area.low.y) - kBorder,
                    Stencil::pixel(area.size().x) + 2 * kBorder + 2,
                    Stencil::pixel(area.size().y) + 2 * kBorder + 2};
    const sprites::Frame frame = expose(mesh, look, lens, film);
    return {trimmed(frame.body), trimmed(frame.shade), trimmed(frame.shadow)};
}

sprites::Frame photograph_icon(const Mesh& mesh, const Look& look, Focus focus) {
    constexpr int kSide = sprites::kIconPixels;
    if (focus.size == 0) {
        focus = whole_of(mesh, look);
    }
    const Vec3 top_left = focus.centre + (kScreenUp - kScreenRight) * (focus.size / 2);
    sprites::Frame frame = expose(mesh, look, {top_left, kSide / focus.size}, {0, 0, kSide, kSide});
    return {std::move(frame.body), trimmed(frame.shade), trimmed(frame.shadow)};
}

} // namespace cohort::baker
