#include "net/star/client/snapshot_chunks.hpp"

namespace cohort::net::star {
namespace {

// A hub has no more clients that could wait for one.
constexpr std::size_t kMostTransfers = kMaxSeats + kMaxSpectators;

template <class T>
void push_bounded(std::deque<T>& queue, T item) {
    if (queue.size() == kMostTransfers) {
        queue.pop_front();
    }
    queue.push_back(std::move(item));
}

} // namespace

void SnapshotChunks::await_world(const SnapshotOrder& order, const SessionState& session_state) {
    push_bounded(awaited_, {order, session_state});
}

void SnapshotChunks::provide_snapshot(TurnTicket ticket, const Bytes& world,
                                      const Baselines& baselines) {
    for (; !awaited_.empty() && awaited_.front().session_state.turn() <= ticket.turn;
         awaited_.pop_front()) {
        auto& [order, session_state] = awaited_.front();
        if (session_state.turn() == ticket.turn) {
            ship(order.id, Snapshot{std::move(session_state),
                                    baselines.pack(world, order.request.request.baselines)});
        }
    }
}

void SnapshotChunks::ship_repair(Seat recipient, const RepairSnapshot& snapshot) {
    ship(repairs_[recipient], snapshot);
}

void SnapshotChunks::ship(TransferId id, const TransferPayload& cargo) {
    push_bounded(outgoing_, {id, encode(cargo)});
}

void SnapshotChunks::take(const Credit& credit) {
    const auto transfer = std::ranges::find(outgoing_, credit.id, &Outgoing::id);
    if (transfer != outgoing_.end() && credit.up_to == 0) {
        outgoing_.erase(transfer);
    } else if (transfer != outgoing_.end()) {
        transfer->credit_bytes = credit.up_to;
    } else if (credit.up_to == 0) {
        std::erase_if(awaited_, [&](const Awaited& one) { return one.order.id == credit.id; });
    }
}

void SnapshotChunks::flush(HubLink& hub_link) {
    for (Outgoing& transfer : outgoing_) {
        const std::size_t end = std::min(transfer.bytes.size(), transfer.credit_bytes);
        while (transfer.sent_bytes < end) {
            const ByteView part = ByteView{transfer.bytes}.subspan(
                transfer.sent_bytes, std::min(end - transfer.sent_bytes, kMaxChunkBytes));
            hub_link.post(Chunk{transfer.id, static_cast<std::uint32_t>(transfer.bytes.size()),
                                Bytes(part.begin(), part.end())});
            transfer.sent_bytes += part.size();
        }
    }
    std::erase_if(outgoing_,
                  [](const Outgoing& one) { return one.sent_bytes == one.bytes.size(); });
}

std::optional<TransferPayload> SnapshotChunks::take(const Chunk& part) {
    if (part.id != incoming_.id) {
        incoming_ = {part.id, part.total_bytes};
    }
    Writer{incoming_.bytes}.raw(part.bytes);
    if (incoming_.bytes.size() < incoming_.total_bytes) {
        return std::nullopt;
    }
    return decode<TransferPayload>(std::exchange(incoming_, {}).bytes);
}

std::optional<Transfer> SnapshotChunks::progress() const {
    if (incoming_.total_bytes == 0) {
        return std::nullopt;
    }
    return Transfer{incoming_.bytes.size(), incoming_.total_bytes};
}

} // namespace cohort::net::star
