#pragma once

#include "net/link/link.hpp"

namespace cohort::net::server {

/// Carries other services' datagrams between a client and the server. They are sealed from end to
/// end already, so it only signs them: nobody else can send in a member's name, or replay them.
///
///     first byte | the server's link id: 4 | channel: 4 | sequence: 4 | the datagram | tag: 16
///
/// The channel names the receiver on the way to the server, and the sender on the way from it.
class Tunnel {
public:
    enum class End : std::uint8_t { ServerClient, Server };

    struct Parcel {
        std::uint32_t channel = 0;
        ByteView bytes; ///< Lies in the datagram that was unwrapped.
        bool newest = false;
    };

    static constexpr std::size_t kMaxParcelBytes = kMaxDatagramBytes - kRelayOverheadBytes;

    Tunnel(End end, LinkId server_link, const Digest& binding);

    [[nodiscard]] Bytes wrap(std::uint32_t channel, ByteView datagram);
    /// Nothing unless it is genuine and new.
    [[nodiscard]] std::optional<Parcel> unwrap(ByteView datagram);

private:
    LinkId server_link_;
    Key sending_;
    Key receiving_;
    Sequence next_sequence_ = kFirstSequence;
    AckWindow window_;
};

} // namespace cohort::net::server
