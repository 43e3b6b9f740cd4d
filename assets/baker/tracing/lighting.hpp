#pragma once

#include "assets/baker/tracing/look.hpp"
#include "assets/baker/tracing/tracer.hpp"

namespace cohort::baker {

/// The sun, the sky and their shadows. Each call casts one ray to each, chosen by `sample` from
/// an even pattern; the mean of `samples()` consecutive calls is smooth.
class Lighting {
public:
    Lighting(const Tracer& tracer, const Look& look);

    [[nodiscard]] int samples() const { return static_cast<int>(to_sun_.size()); }

    /// The colour of a surface as the screen shows it, from 0 to 1.
    [[nodiscard]] Vec3 shade(const Hit& hit, Vec3 point, int sample) const;

    /// How dark the ground is at a point; over 1 in the deepest corners.
    [[nodiscard]] double ground_shadow(Vec3 point, int sample) const;

private:
    [[nodiscard]] double open_sky(Vec3 point, Vec3 normal, int sample) const;

    const Tracer& tracer_;
    Look look_;
    std::vector<Vec3> to_sun_;
    std::vector<Vec3> on_sphere_;
};

} // namespace cohort::baker
