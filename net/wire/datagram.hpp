#pragma once

#include "net/wire/address.hpp"
#include "net/wire/bytes.hpp"

namespace cohort::net {

/// No datagram is longer, a relay's wrapping included. Longer ones are dropped unread.
inline constexpr std::size_t kMaxDatagramBytes = 1199;

/// What a relay may add to a datagram that it carries.
inline constexpr std::size_t kRelayOverheadBytes = 32;

/// What IPv4 and UDP add to each datagram. Traffic figures count it.
inline constexpr std::size_t kUdpOverheadBytes = 28;

struct Datagram {
    Address address; ///< The destination of an outgoing datagram, the source of an incoming one.
    Bytes bytes;
};

/// Who a datagram is for, when several parts share one socket: the high half of its first byte.
enum class Service : std::uint8_t { Session = 1, Lobby, Server, Relay, Discovery, Star, Admission };

/// The first byte of a datagram. `kind`, from 0 to 15, is the service's own.
[[nodiscard]] constexpr std::uint8_t first_byte(Service service, auto kind) {
    return static_cast<std::uint8_t>(static_cast<unsigned>(service) << 4 |
                                     static_cast<unsigned>(kind));
}

[[nodiscard]] constexpr bool is_for(Service service, ByteView datagram) {
    return !datagram.empty() && datagram.front() >> 4 == static_cast<unsigned>(service);
}

} // namespace cohort::net
