#pragma once

#include <optional>
#include <vector>

#include "net/link/identity.hpp"
#include "net/lobby/callers.hpp"
#include "net/wire/datagram.hpp"
#include "net/wire/time.hpp"

namespace cohort::game {

/// For `Session::introduce`.
struct PeerAddresses {
    net::PublicKey key{};
    std::vector<net::Address> addresses;
};

/// Carries a session's datagrams. While a match runs, only its network job uses it, but for
/// `callers` and `answer`.
class Transport {
public:
    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    /// Lets the other services on the port keep their deadlines, and sends what they have to say.
    virtual void run_services() = 0;
    /// Sleeps until something arrives, for `longest` at most.
    virtual void wait(net::Duration longest) = 0;
    /// The next datagram for the session. Those for other services are dealt with inside.
    [[nodiscard]] virtual std::optional<net::Datagram> receive() = 0;
    virtual void send(const net::Datagram& datagram) = 0;
    /// Where everyone is, if that has changed since the last call.
    [[nodiscard]] virtual std::vector<PeerAddresses> poll_peer_addresses() { return {}; }

    [[nodiscard]] virtual std::optional<net::lobby::GateNews> poll_gate_news() { return {}; }
    /// Those who wait for this player to admit them.
    [[nodiscard]] virtual std::vector<net::lobby::Caller> callers() const { return {}; }
    virtual void answer(net::lobby::CallerId /*caller*/, bool /*admit*/) {}
};

} // namespace cohort::game
