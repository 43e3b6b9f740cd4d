#pragma once

#include <optional>
#include <string>

#include "game/support/result.hpp"
#include "net/lobby/invite.hpp"

namespace cohort::game {

/// Where a guest was told to go.
struct JoinAddress {
    std::string host; ///< A name, or an address in numbers.
    std::uint16_t port = 0;
    std::optional<net::KeyPin> pin;

    [[nodiscard]] std::string text() const { return host + ':' + std::to_string(port); }
};

/// Reads `HOST[:PORT]` or an invite code.
[[nodiscard]] Result<JoinAddress> read_target(const std::string& typed);

} // namespace cohort::game
