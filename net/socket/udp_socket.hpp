#pragma once

#include "net/wire/address_scope.hpp"
#include "net/wire/datagram.hpp"
#include "net/wire/non_copyable.hpp"
#include "net/wire/time.hpp"

#include <memory>
#include <optional>

namespace cohort::net {

/// Whom a socket talks to. What is beyond its reach is ignored, in both directions.
enum class Reach : std::uint8_t { ThisMachine, Anywhere };

/// A UDP port. One thread at a time may use it.
class UdpSocket : NonCopyable {
public:
    /// Null if the port is taken or forbidden. Zero is any free one.
    [[nodiscard]] static std::unique_ptr<UdpSocket> open(std::uint16_t port, Reach reach);
    ~UdpSocket();

    [[nodiscard]] std::uint16_t port() const;
    [[nodiscard]] Reach reach() const { return reach_; }
    /// The networks within its reach, as they are now.
    [[nodiscard]] std::vector<Subnet> subnets() const;
    /// Where this socket may be found, the likeliest first. Loopback is last, and always there.
    [[nodiscard]] std::vector<Address> own_addresses() const;
    /// Asks that so many bytes may wait to be received. Returns how many may, if that is known.
    [[nodiscard]] std::optional<std::size_t> resize_receive_buffer(std::size_t bytes);

    /// Sleeps until something arrives, for `longest` at most, rounded up to a millisecond.
    void wait(Duration longest);
    /// Never waits. An oversized datagram comes cut short but still too long, to be counted.
    [[nodiscard]] std::optional<Datagram> receive();
    /// Never waits. A datagram that cannot be sent is lost, like any other.
    void send(const Datagram& datagram);

private:
    struct Handles;
    UdpSocket(std::unique_ptr<Handles> handles, Reach reach);

    [[nodiscard]] bool reaches(const Address& address) const;

    std::unique_ptr<Handles> handles_;
    Reach reach_;
};

} // namespace cohort::net
