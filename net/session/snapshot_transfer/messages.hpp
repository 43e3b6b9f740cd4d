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
inline constexpr Duration kSourceSilence = std::chrono::milliseconds{2500};

struct Welcome {
    Packed roster;

    void fields(auto& wire) { wire.value(roster); }
};

struct SnapshotRequest {
    std::vector<BaselineId> baselines;

    void fields(auto& wire) { wire.list(baselines, kMostBaselines); }
};

/// The `TurnRecord`s from `session_state.turn()` on follow it.
struct Snapshot {
    SessionState session_state;
    Packed world;

    void fields(auto& wire) {
        wire.value(session_state);
        wire.value(world);
    }
};

struct RepairRequest {
    TurnNumber turn = 0;
    SnapshotRequest request;

    void fields(auto& wire) {
        wire.number(turn);
        wire.value(request);
    }
};

struct RepairSnapshot {
    TurnNumber turn = 0;
    Packed world;

    void fields(auto& wire) {
        wire.number(turn);
        wire.value(world);
    }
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
        wire.number(id);
        wire.choice(wanted, Wanted::Repair);
        seat_field(wire, source);
        wire.choice(recipient, kLastSeat);
        wire.value(request);
    }
};

} // namespace cohort::net
