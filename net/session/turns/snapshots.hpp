#pragma once

// The messages that ask for a world and carry one.

#include "net/session/baselines.hpp"
#include "net/session/turns/session_state.hpp"

namespace cohort::net {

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

} // namespace cohort::net
