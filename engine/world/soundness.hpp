#pragma once

namespace cohort::engine {

struct World;

/// Names the first part of a world's saved state that `step` could not have produced and might trip
/// over: an index out of range, a number that would overflow, a broken cross-reference. Null if all
/// is sound. The field is `restore_field`'s to check.
[[nodiscard]] const char* find_unsound_part(const World& world);

} // namespace cohort::engine
