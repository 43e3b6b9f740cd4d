#pragma once

#include "assets/baker/geometry/mesh.hpp"

namespace cohort::baker {

/// The colour of a shape's finish at a point, before any light falls on it.
[[nodiscard]] Vec3 surface_colour(const Shape& shape, Vec3 point, Vec3 normal);

} // namespace cohort::baker
