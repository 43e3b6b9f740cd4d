#pragma once

#include <cstdint>

#include "assets/baker/sheets/model.hpp"

namespace cohort::baker {

/// A hash of all that decides a clip's pictures: each frame's shapes, the look, and how the tracer
/// draws. Code that is rearranged but builds the same shapes keeps its fingerprint.
[[nodiscard]] std::uint64_t fingerprint(const ClipPlan& plan);

} // namespace cohort::baker
