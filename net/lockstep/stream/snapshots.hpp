#pragma once

// The messages that ask for a world and carry one.

#include "net/lockstep/stream/baselines.hpp"
#include "net/lockstep/stream/ledger.hpp"

namespace cohort::net {

struct SnapshotRequest {
    std::vector<BaselineId> baselines;

    void fields(auto& wire) { wire.list(baselines, kMostBaselines); }
};

/// The `TurnRecord`s from `ledger.turn()` on follow it.
struct Snapshot {
    Ledger ledger;
    Packed world;

    void fields(auto& wire) {
        wire.value(ledger);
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
