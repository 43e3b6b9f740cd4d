#pragma once

#include "engine/core/handle.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace cohort::engine {

/// Appends a set of handles in about a byte each: the gaps between their slots, and their
/// generations, both Rice-coded. Of handles that share a slot, the highest generation is kept.
void pack_ids(std::vector<UnitId> ids, std::vector<std::uint8_t>& bytes);

/// Takes a set off the front of `bytes`; nothing if it is malformed.
[[nodiscard]] std::optional<std::vector<UnitId>> unpack_ids(std::span<const std::uint8_t>& bytes);

} // namespace cohort::engine
