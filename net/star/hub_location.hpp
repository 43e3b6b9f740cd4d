#pragma once

#include "net/session/roster.hpp"

namespace cohort::net::star {

/// Set in the relay channels of stars, so that no key can be made to take a star's.
inline constexpr std::uint32_t kStarBit = 1U << 31;

/// Where a hub that the server runs is reached through that server.
[[nodiscard]] Address address_on_server(MatchId match);

/// Where a match's hub is at its start. Nothing for a mesh.
[[nodiscard]] std::optional<HubLocation> hub_of(const Roster& roster);

} // namespace cohort::net::star
