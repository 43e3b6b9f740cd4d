#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>

#include "game/base/errors/result.hpp"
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

/// Stands in for a player's key where that could not be saved. It is typed after the target.
using SeatCode = std::array<std::uint8_t, 16>;

/// "seat=" and 32 hexadecimal digits, in groups of four.
[[nodiscard]] std::string write_seat_code(const SeatCode& code);
/// The one that ends a target as typed, if there is one and it is whole.
[[nodiscard]] std::optional<SeatCode> seat_code_in(const std::string& typed);

/// Reads `HOST[:PORT]` or an invite code, with whatever was copied along with it.
[[nodiscard]] Result<Target> read_target(const std::string& typed);
[[nodiscard]] Result<HostAndPort> read_server(const std::string& typed);

} // namespace cohort::game
