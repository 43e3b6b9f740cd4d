#include "assets/baker/tracing/lighting.hpp"

#include "assets/baker/tracing/surface.hpp"

namespace cohort::baker {
namespace {

constexpr Vec3 kSunlight = Vec3{1, 0.91, 0.74} * 1.7;
constexpr Vec3 kSkylight{0.30, 0.36, 0.49};
constexpr Vec3 kGroundBounce{0.29, 0.26, 0.17};
constexpr Vec3 kFillLight{1, 0.95, 0.9};
constexpr double kSunRadiusRadians = 0.05;
constexpr double kSunReach = 20;
constexpr double kLightThroughLeaves = 0.16;

/// Rays leave from just above a surface, so as not to meet it again.
constexpr double kLift = 0.003;

/// Player colours are bright, and need room above a fully lit surface.
constexpr double kPlayerExposure = 0.8;

/// Rolls off highlights and applies the screen's gamma.
double to_screen(double light) {
    constexpr double kKnee = 0.6;
    constexpr double kBrightest = 4;
    constexpr std::size_t kSteps = 2048;
    // Indexed by the square root, which spends the steps on the darks.
    static const auto table = [] {
        std::array<double, kSteps + 1> values{};
        for (std::size_t i = 0; i <= kSteps; ++i) {
            const double x = std::pow(static_cast<double>(i) / kSteps, 2) * kBrightest;
            const double rolled =
                x < kKnee ? x : kKnee + (1 - kKnee) * std::tanh((x - kKnee) / (1 - kKnee));
            values[i] = std::pow(rolled, 1 / 2.2);
        }
        return values;
    }();
    return table[static_cast<std::size_t>(std::sqrt(saturate(light / kBrightest)) * kSteps)];
}

Vec3 to_screen(Vec3 light) {
    return {to_screen(light.x), to_screen(light.y), to_screen(light.z)};
}

Vec3 glint(Vec3 colour, Vec3 normal) {
    const double strength = std::pow(saturate(dot(normal, unit(kToSun + kToEye))), 14) * 1.3;
    return mix(colour, {1, 1, 1}, 0.25) * kSunlight * strength;
}

} // namespace

Lighting::Lighting(const Tracer& tracer, const Look& look) : tracer_{tracer}, look_{look} {
    const int count = look.samples_per_side * look.samples_per_side;
    for (int i = 0; i < count; ++i) {
        const double share = (i + 0.5) / count;
        const double z = 1 - 2 * share;
        const Vec3 on_disc = around(i * kGoldenDegrees, kSunRadiusRadians * std::sqrt(share), 1);
        to_sun_.push_back(unit(aim({}, kToSun).direction(on_disc)));
        on_sphere_.push_back(around(i * kGoldenDegrees, std::sqrt(1 - z * z), z));
    }
}

double Lighting::open_sky(Vec3 point, Vec3 normal, int sample) const {
    const Ray ray{point, unit(normal * 1.001 + on_sphere_[sample])};
    if (tracer_.blocked(ray, look_.occlusion_reach)) {
        return 0.14;
    }
    return look_.grounded && ray.point(look_.occlusion_reach / 2).z < 0 ? 0.6 : 1;
}

Vec3 Lighting::shade(const Hit& hit, Vec3 point, int sample) const {
    const Shape& shape = *hit.shape;
    const Finish finish = shape.material.finish;
    if (finish == Finish::Glow) {
        return to_screen(shape.colour * 1.2);
    }
    Vec3 normal = hit.normal();
    const Vec3 colour = surface_colour(shape, point, normal);
    const Vec3 lifted = point + normal * kLift;
    const double sky = open_sky(lifted, normal, sample);

    const bool leaf = finish == Finish::Leaf;
    if (leaf) {
        normal = unit(normal * 0.45 + shape.leaf_normal);
    }
    const double facing = saturate(leaf ? dot(normal, kToSun) * 0.75 + 0.25 : dot(normal, kToSun));
    const bool sunlit = facing > 0 && !tracer_.blocked({lifted, to_sun_[sample]}, kSunReach);
    const double in_shade = leaf ? kLightThroughLeaves : 0;

    const Vec3 light = kSunlight * (facing * (sunlit ? 1 : in_shade)) +
                       mix(kGroundBounce, kSkylight, 0.6 + 0.4 * normal.z) * sky +
                       kFillLight * (look_.fill * saturate(dot(normal, kToEye)) * (0.5 + sky / 2));
    Vec3 reflected = colour * light;
    if (finish == Finish::Metal) {
        reflected = reflected * 0.8 + (sunlit ? glint(colour, normal) : Vec3{});
    }
    return to_screen(reflected * (shape.material.player ? kPlayerExposure : 1));
}

double Lighting::ground_shadow(Vec3 point, int sample) const {
    const Vec3 lifted{point.x, point.y, kLift};
    const Ray to_sky{lifted, unit(on_sphere_[sample] + up(1.001))};
    return (tracer_.blocked({lifted, to_sun_[sample]}, kSunReach) ? 0.76 : 0) +
           (tracer_.blocked(to_sky, look_.occlusion_reach) ? 0.7 : 0);
}

} // namespace cohort::baker
