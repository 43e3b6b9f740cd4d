#include "net/star/client/depot.hpp"

namespace cohort::net::star {
namespace {

// A hub has no more clients that could wait for one.
constexpr std::size_t kMostShipments = kMaxSeats + kMaxSpectators;

template <class T>
void push_bounded(std::deque<T>& queue, T item) {
    if (queue.size() == kMostShipments) {
        queue.pop_front();
    }
    queue.push_back(std::move(item));
}

} // namespace

void Depot::await_world(const Order& order, const SessionState& session_state) {
    push_bounded(awaited_, {order, session_state});
}

void Depot::provide_snapshot(TurnTicket ticket, const Bytes& world, const Baselines& baselines) {
    for (; !awaited_.empty() && awaited_.front().session_state.turn() <= ticket.turn;
         awaited_.pop_front()) {
        auto& [order, session_state] = awaited_.front();
        if (session_state.turn() == ticket.turn) {
            ship(order.id, Snapshot{std::move(session_state),
                                    baselines.pack(world, order.request.request.baselines)});
        }
    }
}

void Depot::ship_repair(Seat patient, const RepairSnapshot& snapshot) {
    ship(repairs_[patient], snapshot);
}

void Depot::ship(ShipmentId id, const Cargo& cargo) {
    push_bounded(outgoing_, {id, encode(cargo)});
}

void Depot::take(const Credit& credit) {
    const auto shipment = std::ranges::find(outgoing_, credit.id, &Outgoing::id);
    if (shipment != outgoing_.end() && credit.up_to == 0) {
        outgoing_.erase(shipment);
    } else if (shipment != outgoing_.end()) {
        shipment->credit_bytes = credit.up_to;
    } else if (credit.up_to == 0) {
        std::erase_if(awaited_, [&](const Awaited& one) { return one.order.id == credit.id; });
    }
}

void Depot::flush(HubLink& hub_link) {
    for (Outgoing& shipment : outgoing_) {
        const std::size_t end = std::min(shipment.bytes.size(), shipment.credit_bytes);
        while (shipment.sent_bytes < end) {
            const ByteView part = ByteView{shipment.bytes}.subspan(
                shipment.sent_bytes, std::min(end - shipment.sent_bytes, kMaxPartBytes));
            hub_link.post(Part{shipment.id, static_cast<std::uint32_t>(shipment.bytes.size()),
                               Bytes(part.begin(), part.end())});
            shipment.sent_bytes += part.size();
        }
    }
    std::erase_if(outgoing_,
                  [](const Outgoing& one) { return one.sent_bytes == one.bytes.size(); });
}

std::optional<Cargo> Depot::take(const Part& part) {
    if (part.id != incoming_.id) {
        incoming_ = {part.id, part.total_bytes};
    }
    Writer{incoming_.bytes}.raw(part.bytes);
    if (incoming_.bytes.size() < incoming_.total_bytes) {
        return std::nullopt;
    }
    return decode<Cargo>(std::exchange(incoming_, {}).bytes);
}

std::optional<Transfer> Depot::progress() const {
    if (incoming_.total_bytes == 0) {
        return std::nullopt;
    }
    return Transfer{incoming_.bytes.size(), incoming_.total_bytes};
}

} // namespace cohort::net::star
