#pragma once

#include "tests/net/support/pace_trial.hpp"
#include "tests/net/support/verdict.hpp"

#include <algorithm>
#include <gmock/gmock.h>

namespace cohort::net {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using Note = TurnNote::Kind;

inline constexpr Seat kOne{1};
inline constexpr Seat kTwo{2};
inline constexpr Seat kThree{3};
inline constexpr Seat kFour{4};
inline constexpr Seat kFive{5};

inline bool plays_within(SimulatedMatch& match, Seat seat, Duration limit) {
    return match.run_until([&] { return match.peer(seat).mine.contains(seat); }, limit);
}

/// How many ticks a peer runs in the next while.
inline std::uint32_t ticks_in(SimulatedMatch& match, Seat seat, Duration length) {
    const std::uint32_t before = match.peer(seat).world.tick;
    match.run_for(length);
    return match.peer(seat).world.tick - before;
}

inline KickReason first_reason(SimulatedMatch& match, Seat witness) {
    return match.peer(witness).noted(Note::Kicked).at(0).note.reason;
}

inline Bytes noise(std::size_t size, std::uint64_t seed) {
    Dice dice{seed};
    Bytes bytes(size);
    std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(dice.next()); });
    return bytes;
}

inline void grow_worlds(SimulatedMatch& match, std::size_t bytes) {
    for (SimulatedPeer& process : match.processes()) {
        process.later_ballast = noise(bytes, 1);
    }
}

} // namespace cohort::net
