#include "engine/movement/group_pace.hpp"

#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

/// A member this far ahead of the mean would stop, were it not for `kSlowestPercent`.
constexpr Fixed kHaltingLead = Fixed::from_int(3);
constexpr std::int32_t kSlowestPercent = 55;
/// On the way round something the group is a column, and whoever hangs back slows those behind.
constexpr std::int32_t kSlowestInColumnPercent = 75;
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

std::int32_t rank_of(const World& world, const Body& body) {
    return (*world.rules)[body.kind].formation_rank;
}

/// The slowest that a member goes to let others by. In a column, nobody need pass the front rank.
Fixed slowest_pace(const World& world, UnitSlot slot, const March& march) {
    const bool in_column = world.motion.walks[slot].route != kNotPooled;
    if (march.in_defile > 0 ||
        (in_column && rank_of(world, world.motion.bodies[slot]) == march.front_rank)) {
        return march.pace;
    }
    return scale_trunc(march.pace, in_column ? kSlowestInColumnPercent : kSlowestPercent, 100);
}

} // namespace

Fixed top_speed_of(const World& world, const Body& body) {
    return world.stats(body.owner)[body.kind].speed_per_tick;
}

void join_march(World& world, UnitSlot slot, MarchId id) {
    Motion& motion = world.motion;
    const Fixed top_speed = top_speed_of(world, motion.bodies[slot]);
    const std::int32_t rank = rank_of(world, motion.bodies[slot]);
    March& march = march_named(motion, id);
    if (march.walkers++ == 0) {
        march = {.id = id, .pace = top_speed, .walkers = 1, .front_rank = rank};
    }
    march.pace = std::min(march.pace, top_speed);
    march.front_rank = std::min(march.front_rank, rank);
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

Fixed keep_pace(World& world, UnitSlot slot, Fixed left) {
    March& march = world.motion.marches[world.motion.walks[slot].march];
    const Fixed top_speed = top_speed_of(world, world.motion.bodies[slot]);
    march.sum_left += left.raw;
    ++march.counted;
    const Fixed lead = march.mean_left.raw == 0 ? Fixed{} : march.mean_left - left;
    if (abs(lead) > kOutOfTouch) {
        return top_speed;
    }
    const Fixed speed = scale_trunc(march.pace, (kHaltingLead - lead).raw, kHaltingLead.raw);
    return std::min(std::max(speed, slowest_pace(world, slot, march)), top_speed);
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
