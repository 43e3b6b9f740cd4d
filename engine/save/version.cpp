#include "engine/save/version.hpp"

#include "engine/core/random.hpp"

namespace cohort::engine {
namespace {

constexpr std::uint64_t kPinnedMatch = 0x74690357DEE35514;
constexpr std::uint64_t kPinnedMaps = 0xAA78CEBB8EB5409F;
constexpr std::uint64_t kPinnedRecordings = 0x57E07E9187DC4CF2;

} // namespace

Pins pinned_hashes() {
    return {kPinnedMatch, kPinnedMaps, kPinnedRecordings};
}

std::uint64_t simulation_version() {
    return kPinnedMatch ^ scramble(kPinnedMaps ^ scramble(kPinnedRecordings));
}

} // namespace cohort::engine
