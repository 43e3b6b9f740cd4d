#pragma once

#include "assets/baker/geometry/mesh.hpp"

namespace cohort::baker {

// Each stands on the origin, and loops as `phase` goes from 0 to 1.
void flames(Mesh& mesh, double phase);
void smoke(Mesh& mesh, double phase);

} // namespace cohort::baker
