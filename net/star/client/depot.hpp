#pragma once

#include "net/session/turns/playback.hpp"
#include "net/star/client/hub_link.hpp"

namespace cohort::net::star {

/// A client's shipments through one hub: those that it donates, and the one that it awaits.
class Depot {
public:
    /// The world is shipped once `provide_snapshot` brings it, with the session state of this
    /// moment.
    void await_world(const Order& order, const SessionState& session_state);
    void provide_snapshot(TurnTicket ticket, const Bytes& world, const Baselines& baselines);
    void await_repair(const Order& order) { repairs_[order.patient] = order.id; }
    void ship_repair(Seat patient, const RepairSnapshot& snapshot);
    void ship(ShipmentId id, const Cargo& cargo);
    void take(const Credit& credit);
    /// Posts as much as the hub has given credit for.
    void flush(HubLink& hub_link);

    /// The cargo, if this was its last part.
    [[nodiscard]] std::optional<Cargo> take(const Part& part);
    [[nodiscard]] std::optional<Transfer> progress() const;

private:
    struct Awaited {
        Order order;
        SessionState session_state;
    };
    struct Outgoing {
        ShipmentId id = 0;
        Bytes bytes;
        std::size_t sent_bytes = 0;
        std::size_t credit_bytes = kShipmentWindowBytes;
    };

    std::deque<Awaited> awaited_;
    PerSeat<ShipmentId> repairs_;
    std::deque<Outgoing> outgoing_;
    Part incoming_;
};

} // namespace cohort::net::star
