#pragma once

#include "net/server/messages.hpp"
#include "net/server/service/limits.hpp"

#include <map>

namespace cohort::net::server {

/// What one IP address, proven by a ticket, has in use.
struct Origin {
    std::uint32_t number = 0; ///< A keyed hash of the address, to name it to players.
    bool exempt = false;      ///< The server's own machine.
    std::size_t clients = 0;
    std::size_t lobbies = 0;
    TokenBucket hellos;
    TokenBucket datagrams;
    Time last_hello = kLongAgo;
};

/// Lets clients in. Until an address has shown a ticket it costs no memory and no key exchange.
class TicketGate {
public:
    struct Entrant {
        Link link;
        Origin& origin; ///< Lasts while it counts a client or a lobby.
    };

    TicketGate(const Identity& identity, Entropy entropy, const Limits& limits);

    [[nodiscard]] Ticket ticket_for(Time now, const Address& address) const;
    [[nodiscard]] bool honours(Time now, const Address& address, Ticket ticket) const;
    [[nodiscard]] bool has_too_many(const Address& address) const;

    /// The reply to a hello, if its ticket is good and its address has not sent too many.
    [[nodiscard]] std::optional<Bytes> answer_hello(Time now, const Datagram& datagram);
    /// For a sealed datagram that no link claims: the new link, if this completes a handshake.
    [[nodiscard]] std::optional<Entrant> admit(Time now, const Datagram& datagram);
    void forget_idle(Time now);

private:
    [[nodiscard]] Ticket ticket_in(std::int64_t period, const Address& address) const;
    [[nodiscard]] bool honours(Time now, const Address& address, ByteView body) const;

    const Limits& limits_;
    Key ticket_key_;
    Listener listener_;
    std::map<std::uint32_t, Origin> origins_;
};

} // namespace cohort::net::server
