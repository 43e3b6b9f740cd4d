#pragma once

#include "net/link/link.hpp"

namespace cohort::net::lobby {

/// Either end gives the other up after hearing nothing for so long.
inline constexpr Duration kLongestSilence = 10s;

/// The link between a host and one guest, and where its other end was last heard from.
struct LobbyLink {
    static constexpr Duration kKeepAlive = 200ms;
    static constexpr Duration kFaltersAfter = 1s;
    static constexpr std::size_t kMostQueuedBytes = 64 * kKiB;

    Link link;
    Address address;
    Time address_heard = kLongAgo;

    /// The datagram's unreliable payload, if it is genuine and new.
    [[nodiscard]] std::optional<Bytes> open(Time now, const Datagram& datagram);
    /// The next whole message, from either channel.
    [[nodiscard]] std::optional<Bytes> poll_message();

    [[nodiscard]] const PublicKey& key() const { return link.remote_key(); }
    void post(const auto& message) { link.send(Channel::Control, encode(message)); }

    /// Whether a message or an ack is waiting to go out.
    [[nodiscard]] bool has_news(Time now) const { return now >= link.next_deadline(); }
    [[nodiscard]] bool needs_keep_alive(Time now) const {
        return now - link.last_sent() >= kKeepAlive;
    }
    [[nodiscard]] Datagram seal(Time now, ByteView payload = {}) {
        return {address, link.seal(now, payload)};
    }

    /// Of the datagrams that this end sends, probes aside.
    [[nodiscard]] std::uint8_t loss_percent() const {
        return static_cast<std::uint8_t>(100 * link.stats().loss_out);
    }
    /// Everything that was sent has been acked, and no ack is owed.
    [[nodiscard]] bool settled() const {
        return link.next_deadline() == kNever && link.queued_bytes(Channel::Control) == 0 &&
               link.queued_bytes(Channel::Bulk) == 0;
    }
    /// So much is still unacked that chat should be dropped rather than queued.
    [[nodiscard]] bool congested() const {
        return link.queued_bytes(Channel::Control) > kMostQueuedBytes;
    }
    /// The other end has not been heard at `address` of late, so another way may be better.
    [[nodiscard]] bool faltering(Time now) const { return now - address_heard > kFaltersAfter; }
    [[nodiscard]] bool dead(Time now) const {
        return link.broken() || now - link.last_acked() > kLongestSilence;
    }
};

} // namespace cohort::net::lobby
