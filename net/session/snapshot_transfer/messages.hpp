#pragma once

// A joiner gets the roster and then a world, and a desynced member a world, from a member: the
// snapshot source. In a mesh they pass whole over the link between the two, and in a star in chunks
// through the hub.

#include "net/session/baselines.hpp"
#include "net/session/turns/session_state.hpp"

namespace cohort::net {

/// A repair is forgotten long after the stream has given up on its source, and named another.
inline constexpr std::uint32_t kRepairLastsTicks = 1200;
/// A transfer is given up if its source is silent for this long.
inline constexpr Duration kSourceSilence = 2500ms;

struct Welcome {
    Packed roster;

    void fields(auto& wire) { wire(roster); }
};

struct SnapshotRequest {
    std::vector<BaselineId> baselines;

    void fields(auto& wire) { wire(at_most(baselines, kMostBaselines)); }
};

/// The `TurnRecord`s from `session_state.turn()` on follow it.
struct Snapshot {
    SessionState session_state;
    Packed world;

    void fields(auto& wire) { wire(session_state, world); }
};

struct RepairRequest {
    TurnNumber turn = 0;
    SnapshotRequest request;

    void fields(auto& wire) { wire(turn, request); }
};

struct RepairSnapshot {
    TurnNumber turn = 0;
    Packed world;

    void fields(auto& wire) { wire(turn, world); }
};

using TransferPayload = std::variant<Welcome, Snapshot, RepairSnapshot>;
using TransferId = std::uint32_t;

enum class Wanted : std::uint8_t { Welcome, World, Repair };

/// What a source is to give. A world is saved before the very turn at which it gets the order.
struct SnapshotOrder {
    TransferId id = 0;
    Wanted wanted{};
    Seat source{};
    Seat recipient{};
    RepairRequest request; ///< Its turn counts only in a repair.

    void fields(auto& wire) {
        wire(id, at_most(wanted, Wanted::Repair), SomeSeat{source}, at_most(recipient, kLastSeat),
             request);
    }
};

} // namespace cohort::net
