#pragma once

namespace cohort::engine {

struct World;

/// All that is not saved, for a world that has been loaded and found sound. Names the part of it
/// that makes that impossible, or else is null.
[[nodiscard]] const char* derive_all(World& world);

} // namespace cohort::engine
