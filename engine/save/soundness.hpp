#pragma once

namespace cohort::engine {

struct World;

/// Names the first part of a world's saved state that `step` could not have produced and might trip
/// over: an index out of range, a number that would overflow, a broken cross-reference. Null if all
/// is sound. It leaves out what `systems_are_sound` checks.
[[nodiscard]] const char* find_unsound_part(const World& world);

/// Whether every index and position in the world's `motion`, `combat` and `sight` is in range, and
/// their counts add up.
[[nodiscard]] bool systems_are_sound(const World& world);

} // namespace cohort::engine
