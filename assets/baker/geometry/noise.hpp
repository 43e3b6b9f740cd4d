#pragma once

#include <cstdint>

#include "assets/baker/geometry/vector.hpp"

namespace cohort::baker {

/// From 0 to 1, the same all over each unit square.
[[nodiscard]] double cell_noise(double x, double y, int seed = 0);

/// From 0 to 1, changing smoothly over about one unit.
[[nodiscard]] double smooth_noise(double x, double y, int seed = 0);

/// Smooth noise with finer detail laid over it.
[[nodiscard]] double cloud_noise(double x, double y, int seed = 0);

/// Seeded variety for models, so that a model is the same each time it is built.
class Dice {
public:
    explicit Dice(int seed) : seed_{seed} {}

    double between(double low, double high);
    double spread(double reach) { return between(-reach, reach); }
    Vec3 direction();

    /// A point on the ground within a square of this half side.
    Vec3 spot(double reach) { return {spread(reach), spread(reach), 0}; }

private:
    int seed_;
    int rolls_ = 0;
};

} // namespace cohort::baker
