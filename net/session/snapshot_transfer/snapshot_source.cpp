#include "net/session/snapshot_transfer/snapshot_source.hpp"

namespace cohort::net {
namespace {

// More than a member or a hub has links.
constexpr std::size_t kMostJoins = 64;

} // namespace

Welcome SnapshotSource::welcome() const {
    Roster roster = *replica_.roster;
    // Absent players too, whom the joiner may be the last one left to dial.
    for (RosterSeat& player : roster.players) {
        const std::vector<Address>& known = replica_.addresses[player.seat];
        player.addresses = roster.options.star ? known : unrelayed(known);
    }
    return {replica_.baselines.pack(encode(roster))};
}

void SnapshotSource::fill(const SnapshotOrder& order) {
    if (order.wanted == Wanted::Welcome) {
        deliver_(order, welcome());
    } else if (order.wanted == Wanted::World) {
        push_bounded(joins_, kMostJoins, {order, replica_.state()});
        replica_.turns.want_snapshot();
    } else {
        repair_orders_[order.recipient] = order;
        deliver_repair(order.recipient);
    }
}

void SnapshotSource::cancel(TransferId id) {
    std::erase_if(joins_, [&](const Join& join) { return join.order.id == id; });
}

void SnapshotSource::cancel_all() {
    joins_.clear();
    repair_orders_ = {};
}

void SnapshotSource::after_turn(const Turn& turn) {
    for (std::optional<Repair>& repair : repairs_.values) {
        if (repair && turn.first_tick - repair->tick > kRepairLastsTicks) {
            repair.reset();
        }
    }
    for (const TurnNote& note : turn.notes) {
        if (note.kind == TurnNote::Kind::Desynced && note.source == replica_.seat &&
            replica_.turns.seated()) {
            repairs_[note.seat] = Repair{turn.number + 1, turn.first_tick + turn.ticks};
            replica_.turns.want_snapshot();
        }
    }
}

void SnapshotSource::provide_snapshot(TurnTicket ticket, const Bytes& world) {
    for (; !joins_.empty() && joins_.front().session_state.turn() <= ticket.turn;
         joins_.pop_front()) {
        auto& [order, session_state] = joins_.front();
        if (session_state.turn() == ticket.turn) {
            deliver_(order,
                     Snapshot{std::move(session_state),
                              replica_.baselines.pack(world, order.request.request.baselines)});
        }
    }
    for (const Seat recipient : SeatSet::all()) {
        if (repairs_[recipient] && repairs_[recipient]->turn == ticket.turn) {
            repairs_[recipient]->world = world;
            deliver_repair(recipient);
        }
    }
}

void SnapshotSource::deliver_repair(Seat recipient) {
    std::optional<Repair>& repair = repairs_[recipient];
    const std::optional<SnapshotOrder>& order = repair_orders_[recipient];
    if (repair && repair->world && order && order->request.turn == repair->turn) {
        const SnapshotRequest& request = order->request.request;
        deliver_(*order, RepairSnapshot{repair->turn, replica_.baselines.pack(*repair->world,
                                                                              request.baselines)});
        repair.reset();
    }
}

} // namespace cohort::net
