#pragma once

#include "assets/models/buildings/kit.hpp"

namespace cohort::baker {

/// Builds a finished building round the middle of its footprint.
using Design = std::function<void(Mesh&, const Shot&)>;

/// A building's sheet. Its stages of construction, its rubble and its icon follow from the design.
/// The first clip is idle, with one variant and one frame.
[[nodiscard]] Model building(std::string name, int side_tiles, const Design& design);

} // namespace cohort::baker
