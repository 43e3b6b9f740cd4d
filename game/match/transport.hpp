#pragma once

#include <optional>

#include "net/wire/datagram.hpp"
#include "net/wire/time.hpp"

namespace cohort::game {

/// The real clock, as `net` counts time.
[[nodiscard]] inline net::Time real_time() {
    return std::chrono::time_point_cast<net::Duration>(std::chrono::steady_clock::now());
}

/// Carries a session's datagrams. While a match runs, only its network thread uses it.
class Transport {
public:
    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    /// Sleeps until something arrives, for `longest` at most.
    virtual void wait(net::Duration longest) = 0;
    /// The next datagram for the session. Those for other services are dealt with inside.
    [[nodiscard]] virtual std::optional<net::Datagram> receive() = 0;
    virtual void send(const net::Datagram& datagram) = 0;
};

} // namespace cohort::game
