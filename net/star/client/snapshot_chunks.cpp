#include "net/star/client/snapshot_chunks.hpp"

namespace cohort::net::star {
namespace {

// A hub has no more clients that could wait for one.
constexpr std::size_t kMostTransfers = kMaxSeats + kMaxSpectators;

} // namespace

void SnapshotChunks::send(TransferId id, const TransferPayload& payload) {
    push_bounded(outgoing_, kMostTransfers, {id, encode(payload)});
}

void SnapshotChunks::take(const Credit& credit) {
    const auto transfer = std::ranges::find(outgoing_, credit.id, &Outgoing::id);
    if (transfer != outgoing_.end() && credit.up_to == 0) {
        outgoing_.erase(transfer);
    } else if (transfer != outgoing_.end()) {
        transfer->credit_bytes = credit.up_to;
    }
}

void SnapshotChunks::flush(HubLink& link) {
    for (Outgoing& transfer : outgoing_) {
        const std::size_t end = std::min(transfer.bytes.size(), transfer.credit_bytes);
        while (transfer.sent_bytes < end) {
            const ByteView chunk = ByteView{transfer.bytes}.subspan(
                transfer.sent_bytes, std::min(end - transfer.sent_bytes, kMaxChunkBytes));
            link.post(Chunk{transfer.id, static_cast<std::uint32_t>(transfer.bytes.size()),
                            Bytes(chunk.begin(), chunk.end())});
            transfer.sent_bytes += chunk.size();
        }
    }
    std::erase_if(outgoing_,
                  [](const Outgoing& one) { return one.sent_bytes == one.bytes.size(); });
}

std::optional<TransferPayload> SnapshotChunks::take(const Chunk& chunk) {
    if (chunk.id != incoming_.id) {
        incoming_ = {chunk.id, chunk.total_bytes};
    }
    Writer{incoming_.bytes}.raw(chunk.bytes);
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
