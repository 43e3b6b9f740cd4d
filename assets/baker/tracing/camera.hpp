#pragma once

#include "assets/baker/geometry/mesh.hpp"
#include "assets/baker/tracing/look.hpp"
#include "assets/sprites/image.hpp"

namespace cohort::baker {

/// The part of a model that an icon shows. With no size, the whole of it.
struct Focus {
    Vec3 centre;
    double size = 0;
};

/// A mesh as it appears in the world, anchored at its origin.
[[nodiscard]] sprites::Frame photograph(const Mesh& mesh, const Look& look);

/// A mesh enlarged or reduced to fill an icon.
[[nodiscard]] sprites::Frame photograph_icon(const Mesh& mesh, const Look& look, Focus focus);

} // namespace cohort::baker
