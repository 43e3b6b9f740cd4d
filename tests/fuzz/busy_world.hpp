#pragma once

#include "engine/view/view.hpp"
#include "engine/world/start.hpp"
#include "engine/world/step.hpp"
#include "tests/engine/support/portable/pocket_rules.hpp"
#include "tests/engine/support/portable/random_player.hpp"

// What the fuzzers of stored worlds share. Bytes from nowhere would seldom get past a reader's
// first field, so they read their input as a list of changes to a real world.

namespace cohort::engine {

inline void play_at_random(World& world, Tick ticks, std::uint64_t seed) {
    RandomPlayer player{seed};
    Events events;
    for (; ticks > 0; --ticks) {
        step(world, player.commands(world), events);
    }
    COHORT_ASSERT(make_view(world, kPlayerSeats.front(), events).tick == world.tick);
}

/// Small, since every input reads all of it, yet with work and a fight under way.
inline World busy_world() {
    World world = start_world(pocket_rules(), pocket_setup(1));
    play_at_random(world, 20 * kTicksPerSecond, 1);
    return world;
}

/// Plays a changed world for as many ticks, and with such orders, as a byte of the input says.
inline void play_on(World& world, std::uint8_t choice) {
    play_at_random(world, choice % 16 == 15 ? 12 : 2, choice);
}

/// A small number, or one close to a power of two, where arithmetic overflows.
inline std::int64_t telling_number(std::uint8_t size, std::uint8_t detail) {
    const unsigned power = size % 64;
    const std::int64_t number = power > 32 ? detail % 16 : (std::int64_t{1} << power) - detail % 4;
    return size >= 192 ? -number : number;
}

/// The first few pieces of this size. More changes at once would only be refused the sooner.
inline std::vector<std::span<const std::uint8_t>> changes_in(std::span<const std::uint8_t> input,
                                                             std::size_t change_bytes) {
    constexpr std::size_t kMostChanges = 6;
    std::vector<std::span<const std::uint8_t>> changes;
    for (; input.size() >= change_bytes && changes.size() < kMostChanges;
         input = input.subspan(change_bytes)) {
        changes.push_back(input.first(change_bytes));
    }
    return changes;
}

} // namespace cohort::engine
