#pragma once

#include <string>
#include <variant>

#include "game/support/result.hpp"
#include "net/lobby/invite.hpp"

namespace cohort::game {

/// `HOST[:PORT]`, read.
struct HostAndPort {
    std::string host; ///< A name, or an address in numbers.
    std::uint16_t port = 0;

    [[nodiscard]] std::string text() const { return host + ':' + std::to_string(port); }
};

/// Where a guest was told to go. With nothing, it looks for itself.
using Target = std::variant<std::monostate, HostAndPort, net::Invite>;

/// Reads `HOST[:PORT]` or an invite code, with whatever was copied along with it.
[[nodiscard]] Result<Target> read_target(const std::string& typed);
[[nodiscard]] Result<HostAndPort> read_server(const std::string& typed);

} // namespace cohort::game
