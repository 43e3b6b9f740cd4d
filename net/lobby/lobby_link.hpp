#pragma once

#include "net/link/link.hpp"

namespace cohort::net::lobby {

/// The link between a host and one guest, and where its other end was last heard from.
struct LobbyLink {
    Link link;
    Address address;
    Time address_heard = kLongAgo;

    /// The datagram's unreliable payload, if it is genuine and new.
    [[nodiscard]] std::optional<Bytes> open(Time now, const Datagram& datagram);
    /// The next whole message, from either channel.
    [[nodiscard]] std::optional<Bytes> poll_message();

    /// Whether a message or an ack is waiting to go out.
    [[nodiscard]] bool has_news(Time now) const { return now >= link.next_deadline(); }
    [[nodiscard]] bool needs_keep_alive(Time now) const;
    [[nodiscard]] Datagram seal(Time now, ByteView payload = {});

    /// Of the datagrams that this end sends, probes aside.
    [[nodiscard]] std::uint8_t loss_percent() const;
    /// Everything that was sent has been acked.
    [[nodiscard]] bool delivered() const;
    /// So much is still unacked that chat should be dropped rather than queued.
    [[nodiscard]] bool congested() const;
    /// The other end has not been heard at `address` of late, so another way may be better.
    [[nodiscard]] bool faltering(Time now) const;
    [[nodiscard]] bool dead(Time now) const;
};

} // namespace cohort::net::lobby
