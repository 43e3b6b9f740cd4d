#include "engine/state/crowd_grid.hpp"

namespace cohort::engine {

CrowdGrid::CrowdGrid(std::int32_t width, std::int32_t height, std::int32_t seats)
    : width_{width}, height_{height}, blocks_across_{(width + kBlockSide - 1) / kBlockSide},
      seats_{seats}, first_(static_cast<std::size_t>(width + 2) * (height + 2), kNoSlot),
      occupied_(word_of({0, (height + kBlockSide - 1) / kBlockSide})) {}

} // namespace cohort::engine
