#pragma once

#include "engine/core/random.hpp"
#include "engine/core/vec.hpp"
#include "engine/maps/tile_field.hpp"

#include <cstdint>

namespace cohort::engine {

/// Smooth random heights, mostly between -1 and 1.
using Noise = TileField<Fixed>;

/// Gradient noise with hills about `wavelength` tiles apart, and `octaves` - 1 finer layers.
[[nodiscard]] Noise make_noise(std::int32_t side, std::int32_t wavelength, std::int32_t octaves,
                               Random& random);

/// The height that `percent` of the tiles exceed.
[[nodiscard]] Fixed height_of_top(const Noise& noise, std::int32_t percent);

} // namespace cohort::engine
