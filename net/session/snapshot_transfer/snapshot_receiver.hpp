#pragma once

#include "net/session/replica/replica.hpp"
#include "net/session/snapshot_transfer/messages.hpp"

namespace cohort::net {

/// Asks for snapshots and loads them. A desynced member saves its own world too, after the turn
/// that names it. It plays on until the source's arrives, then loads that and runs the turns since
/// again.
class SnapshotReceiver {
public:
    explicit SnapshotReceiver(Replica& replica) : replica_{replica} {}

    /// These two return false if what has come is of no use.
    [[nodiscard]] bool take(const Welcome& welcome);
    [[nodiscard]] bool take(Snapshot snapshot);
    [[nodiscard]] SnapshotRequest request();
    [[nodiscard]] bool requested() const { return requested_; }

    /// What to ask of `repair_source`, if `turn` finds this member desynced.
    [[nodiscard]] std::optional<RepairRequest> after_turn(const Turn& turn);
    [[nodiscard]] Seat repair_source() const { return repair_source_; }
    void provide_snapshot(TurnTicket ticket, const Bytes& world);
    /// It must have come from `repair_source`.
    void take(const RepairSnapshot& snapshot);

private:
    void finish_repair();

    Replica& replica_;
    bool requested_ = false;
    Seat repair_source_{};
    std::optional<LoadSnapshot> repair_;
    bool repair_arrived_ = false;
};

} // namespace cohort::net
