#include "engine/movement/march.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// A member this far ahead of the mean would stop, were it not for `kSlowestPercent`.
constexpr Fixed kHaltingLead = Fixed::from_int(3);
constexpr std::int32_t kSlowestPercent = 55;
/// Further ahead than this, it is not marching with the others at all, and does not wait.
constexpr Fixed kOutOfTouch = Fixed::from_int(15);
constexpr std::uint8_t kDefileRounds = 5;

March& march_named(Motion& motion, MarchId id) {
    auto found = std::ranges::find(motion.marches, id, &March::id);
    if (found == motion.marches.end()) {
        found = std::ranges::find(motion.marches, 0, &March::walkers);
    }
    return found == motion.marches.end() ? motion.marches.emplace_back() : *found;
}

} // namespace

void join_march(Motion& motion, UnitSlot slot, MarchId id, Fixed top_speed) {
    March& march = march_named(motion, id);
    if (march.walkers++ == 0) {
        march = {.id = id, .pace = top_speed, .walkers = 1};
    }
    march.pace = std::min(march.pace, top_speed);
    Walk& walk = motion.walks[slot];
    walk.march = static_cast<PoolIndex>(&march - motion.marches.data());
    if (march.mean_left.raw == 0) {
        const Tile offset = tile_of((walk.goal.point - motion.bodies[slot].position) * 4);
        march.bearing = march.bearing + offset;
    }
}

void leave_march(Motion& motion, Walk& walk) {
    if (walk.march != kNotPooled) {
        --motion.marches[walk.march].walkers;
    }
    walk.march = kNotPooled;
}

Fixed keep_pace(March& march, Fixed left, Fixed top_speed) {
    march.sum_left += left.raw;
    ++march.counted;
    const Fixed lead = march.mean_left.raw == 0 ? Fixed{} : march.mean_left - left;
    if (abs(lead) > kOutOfTouch) {
        return top_speed;
    }
    const Fixed speed = scale_trunc(march.pace, (kHaltingLead - lead).raw, kHaltingLead.raw);
    const Fixed slowest =
        march.in_defile > 0 ? march.pace : scale_trunc(march.pace, kSlowestPercent, 100);
    return std::min(std::max(speed, slowest), top_speed);
}

void enter_defile(March& march) {
    march.in_defile = kDefileRounds;
}

void dress_ranks(Motion& motion) {
    for (March& march : motion.marches) {
        if (march.counted > 0) {
            march.mean_left = Fixed::from_raw(march.sum_left / march.counted);
        }
        march.sum_left = 0;
        march.counted = 0;
        march.in_defile -= march.in_defile > 0 ? 1 : 0;
    }
}

} // namespace cohort::engine
