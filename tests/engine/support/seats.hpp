#pragma once

#include "engine/core/seat.hpp"

namespace cohort::engine {

inline constexpr Seat kBlue{1};
inline constexpr Seat kRed{2};
inline constexpr Seat kGreen{3};

} // namespace cohort::engine
