#pragma once

#include "net/link/identity.hpp"
#include "net/server/service/limits.hpp"
#include "net/wire/datagram.hpp"

#include <memory>
#include <string>

namespace cohort::net::server {

/// What the server holds now, and what it has done since it started.
struct ServerStats {
    std::size_t clients = 0;
    std::size_t lobbies = 0;
    std::size_t stars = 0;
    std::size_t held_bytes = 0;
    std::uint64_t relayed = 0;   ///< Datagrams carried from one member to another.
    std::uint64_t for_stars = 0; ///< Datagrams carried to a star's hub.
    std::uint64_t junk = 0;      ///< Malformed, forged or replayed, or on a link that is not known.
    std::uint64_t stray = 0;     ///< Genuine, but for nobody whom the sender may reach.
    std::uint64_t over_rate = 0;

    bool operator==(const ServerStats&) const = default;
};

/// What `cohort serve` runs: it lists lobbies, introduces and relays between the members of each,
/// and runs their stars. It does no I/O and reads no clock. Its loop:
///
///     for each arrived datagram: server.receive(now, datagram);
///     server.update(now);
///     while (auto datagram = server.poll_datagram()) ...;
///     sleep until server.next_deadline() or a datagram;
class Server {
public:
    explicit Server(Entropy entropy, const Limits& limits = {});
    ~Server();
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    /// What it relays is ready for `poll_datagram` at once.
    void receive(Time now, const Datagram& datagram);
    void update(Time now);
    [[nodiscard]] std::optional<Datagram> poll_datagram();
    [[nodiscard]] Time next_deadline() const;

    /// Opens nothing more, and hands each star to one of its players.
    void stop(Time now);
    /// Within a few seconds of `stop`: nothing is left that anyone must hear.
    [[nodiscard]] bool stopped() const;

    /// The next line for the operator. What clients wrote in it is printable UTF-8.
    [[nodiscard]] std::optional<std::string> poll_log();
    [[nodiscard]] ServerStats stats() const;

private:
    class Inner;
    std::unique_ptr<Inner> inner_;
};

} // namespace cohort::net::server
