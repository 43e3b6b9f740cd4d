#include "net/session/snapshot_transfer/snapshot_receiver.hpp"

namespace cohort::net {

bool SnapshotReceiver::take(const Welcome& welcome) {
    const auto bytes = replica_.baselines.unpack(welcome.roster);
    auto roster = bytes ? decode<Roster>(*bytes) : std::nullopt;
    if (roster) {
        replica_.turns.emit(Welcomed{*roster, replica_.seat});
        replica_.take_roster(std::move(*roster));
    }
    return roster.has_value();
}

SnapshotRequest SnapshotReceiver::request() {
    requested_ = true;
    return {replica_.baselines.offer()};
}

bool SnapshotReceiver::take(Snapshot snapshot) {
    auto world = replica_.baselines.unpack(snapshot.world);
    if (world) {
        replica_.turns.load(std::move(snapshot.session_state), std::move(*world));
    }
    return world.has_value();
}

std::optional<RepairRequest> SnapshotReceiver::after_turn(const Turn& turn) {
    if (repair_ && turn.first_tick - repair_->tick > kRepairLastsTicks) {
        repair_.reset();
        replica_.turns.abandon_repair();
    }
    for (const TurnNote& note : turn.notes) {
        if (note.kind == TurnNote::Kind::Desynced && note.seat == replica_.seat &&
            replica_.turns.seated()) {
            repair_source_ = note.source;
            repair_ = LoadSnapshot{.turn = turn.number + 1,
                                   .tick = turn.first_tick + turn.ticks,
                                   .desync_tick = note.value};
            repair_arrived_ = false;
            replica_.turns.await_repair();
            replica_.turns.want_snapshot();
            return RepairRequest{repair_->turn, {replica_.baselines.offer()}};
        }
    }
    return std::nullopt;
}

void SnapshotReceiver::provide_snapshot(TurnTicket ticket, const Bytes& world) {
    if (repair_ && repair_->turn == ticket.turn) {
        repair_->desynced_world = world;
        finish_repair();
    }
}

void SnapshotReceiver::take(const RepairSnapshot& snapshot) {
    if (auto world = repair_ && repair_->turn == snapshot.turn
                         ? replica_.baselines.unpack(snapshot.world)
                         : std::nullopt) {
        repair_->world = std::move(*world);
        repair_arrived_ = true;
        finish_repair();
    }
}

void SnapshotReceiver::finish_repair() {
    if (repair_arrived_ && repair_->desynced_world) {
        replica_.turns.repair(*std::exchange(repair_, {}));
    }
}

} // namespace cohort::net
