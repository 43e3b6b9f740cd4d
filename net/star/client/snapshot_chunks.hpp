#pragma once

#include "net/session/status.hpp"
#include "net/star/client/hub_link.hpp"

namespace cohort::net::star {

/// Cuts what a client gives into chunks that its hub has room for, and joins those that it gets.
class SnapshotChunks {
public:
    void send(TransferId id, const TransferPayload& payload);
    void take(const Credit& credit);
    /// Posts as much as the hub has given credit for.
    void flush(HubLink& link);

    /// The payload, if this was its last chunk.
    [[nodiscard]] std::optional<TransferPayload> take(const Chunk& chunk);
    [[nodiscard]] std::optional<Transfer> progress() const;

private:
    struct Outgoing {
        TransferId id = 0;
        Bytes bytes;
        std::size_t sent_bytes = 0;
        std::size_t credit_bytes = kTransferWindowBytes;
    };

    std::deque<Outgoing> outgoing_;
    Chunk incoming_;
};

} // namespace cohort::net::star
