#pragma once

#include "net/session/turns/turn_dispatcher.hpp"
#include "net/star/client/hub_link.hpp"

namespace cohort::net::star {

/// A client's transfers through one hub: those that it donates, and the one that it awaits.
class SnapshotChunks {
public:
    /// The world is shipped once `provide_snapshot` brings it, with the session state of this
    /// moment.
    void await_world(const SnapshotOrder& order, const SessionState& session_state);
    void provide_snapshot(TurnTicket ticket, const Bytes& world, const Baselines& baselines);
    void await_repair(const SnapshotOrder& order) { repairs_[order.recipient] = order.id; }
    void ship_repair(Seat recipient, const RepairSnapshot& snapshot);
    void ship(TransferId id, const TransferPayload& cargo);
    void take(const Credit& credit);
    /// Posts as much as the hub has given credit for.
    void flush(HubLink& hub_link);

    /// The cargo, if this was its last part.
    [[nodiscard]] std::optional<TransferPayload> take(const Chunk& part);
    [[nodiscard]] std::optional<Transfer> progress() const;

private:
    struct Awaited {
        SnapshotOrder order;
        SessionState session_state;
    };
    struct Outgoing {
        TransferId id = 0;
        Bytes bytes;
        std::size_t sent_bytes = 0;
        std::size_t credit_bytes = kTransferWindowBytes;
    };

    std::deque<Awaited> awaited_;
    PerSeat<TransferId> repairs_;
    std::deque<Outgoing> outgoing_;
    Chunk incoming_;
};

} // namespace cohort::net::star
