#pragma once

#include "net/wire/time.hpp"

#include <cstdint>

namespace cohort::net {

/// What one link has measured. Bytes include IP and UDP headers.
struct LinkStats {
    Duration rtt{};
    Duration jitter{};   ///< Mean deviation of the round trip.
    double loss_out = 0; ///< Recent share, from 0 to 1, of our datagrams that did not arrive.
    double loss_in = 0;  ///< The same for theirs.
    std::uint64_t datagrams_sent = 0;
    std::uint64_t datagrams_received = 0;
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
    std::uint64_t duplicates = 0;
    std::uint64_t reordered = 0;
    std::uint16_t newest_received = 0; ///< As on the wire.
    std::uint16_t ack_mask = 0;        ///< Bit i: the datagram i + 1 before the newest arrived.
};

/// How much is here of a long message, such as a welcome or a snapshot.
struct Transfer {
    std::size_t received_bytes = 0;
    std::size_t total_bytes = 0;
};

/// Datagrams that were counted and dropped.
struct DropCounts {
    std::uint64_t malformed = 0;
    std::uint64_t replayed = 0;
    std::uint64_t unauthenticated = 0;
    std::uint64_t oversized = 0;
};

} // namespace cohort::net
