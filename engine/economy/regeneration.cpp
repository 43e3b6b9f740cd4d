#include "engine/economy/regeneration.hpp"

#include "engine/economy/gathering.hpp"
#include "engine/state/world.hpp"

#include <algorithm>

namespace cohort::engine {
namespace {

constexpr std::int32_t kSecondsPerMinute = 60;
/// Not the tick on which the fog is drawn and the world is hashed.
constexpr Tick kRecoveryTick = 5;

/// This second's whole share of a rate; a minute's shares add up to it exactly.
std::int32_t share_this_second(const World& world, std::int32_t per_minute) {
    const std::int32_t second = world.tick / kTicksPerSecond % kSecondsPerMinute;
    return per_minute * (second + 1) / kSecondsPerMinute - per_minute * second / kSecondsPerMinute;
}

void regain(const World& world, auto& entity, std::int32_t extra_per_minute) {
    const Stats& stats = world.stats(entity);
    if (const std::int32_t per_minute = stats.regeneration_per_minute + extra_per_minute;
        per_minute > 0) {
        entity.hp = std::min(entity.hp + share_this_second(world, per_minute), stats.hit_points);
    }
}

} // namespace

void recover_and_decay(World& world, Events& events) {
    if (world.tick % kTicksPerSecond != kRecoveryTick) {
        return;
    }
    for (Unit& unit : world.units) {
        regain(world, unit,
               unit.inside ? world.stats(world.buildings[unit.inside]).heal_per_minute : 0);
    }
    for (Building& building : world.buildings) {
        if (building.finished()) {
            regain(world, building, 0);
        }
    }
    // Backwards, since a deposit that is used up leaves the list.
    for (std::size_t index = world.terrain.remainders.size(); index-- > 0;) {
        const Tile tile = world.terrain.remainders[index].tile;
        const std::int32_t per_minute =
            (*world.rules)[world.terrain.deposits[tile]].decay_per_minute;
        if (per_minute > 0) {
            deplete(world, tile, share_this_second(world, per_minute), events);
        }
    }
}

} // namespace cohort::engine
