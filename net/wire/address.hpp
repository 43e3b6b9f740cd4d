#pragma once

#include "net/wire/serial.hpp"

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace cohort::net {

/// Where a datagram goes or came from: a UDP port, or a channel of the relay at that port.
struct Address {
    std::uint32_t ip = 0; ///< In host order: 127.0.0.1 is 0x7f000001.
    std::uint16_t port = 0;
    std::uint32_t relay_channel = 0; ///< Zero for a plain UDP address.

    [[nodiscard]] static constexpr Address loopback(std::uint16_t port) {
        return {0x7f000001, port};
    }
    [[nodiscard]] constexpr bool is_loopback() const { return ip >> 24 == 127; }
    [[nodiscard]] constexpr bool is_relayed() const { return relay_channel != 0; }

    auto operator<=>(const Address&) const = default;

    void fields(auto& wire) { wire(fixed(ip), fixed(port), relay_channel); }
};

/// Of a host, if it is free, and of a server.
inline constexpr std::uint16_t kDefaultPort = 28800;

/// "192.168.1.4:28800", followed by "#7" for a relay's channel.
[[nodiscard]] std::string to_string(const Address& address);

/// Reads "A.B.C.D" or "A.B.C.D:PORT". Host names are the socket adapter's job.
[[nodiscard]] std::optional<Address> parse_address(std::string_view text,
                                                   std::uint16_t default_port);

} // namespace cohort::net
